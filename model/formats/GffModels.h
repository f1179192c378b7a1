#pragma once

#include "model/formats/ImportReport.h"
#include "model/genome/Genes.h"

#include <map>
#include <set>
#include <string>

/// What the rows of a GTF or GFF file say, gathered by identifier, and the transcripts that follow from it.
namespace fitcanyon {

struct GffPiece {
    enum Kind : uint8_t { Exon, Cds, StartCodon, StopCodon };

    Span span;
    Kind kind = Exon;
    int8_t phase = -1; ///< -1 where the row states none.
    bool lacksStart = false; ///< NCBI's mark of a coding part that is cut off at its 5′ end.
    size_t idHash = 0; ///< Rows of one protein may share an ID.
};

/// A gene, or a transcript with its pieces.
struct GffModel {
    char strand = '.';
    std::string geneId; ///< As `gene_id` states it.
    std::string parent;
    QString geneName;
    QString statedId; ///< As `transcript_id` states it.
    QStringList otherNames;
    std::vector<Span> extents; ///< Of its own rows; several, if an identifier is used again elsewhere.
    std::vector<GffPiece> pieces;
    bool isOnlyNamed = false; ///< Its own row has a lone name, which BRAKER's pieces need not repeat.
    bool sharesPieces = false;
};

struct GffModels {
    using Key = std::pair<int, std::string>; ///< The chromosome and the identifier.

    /// Those of different genes or strands are kept apart, even under one identifier.
    GffModel& transcript(const Key& key, char strand, std::string_view geneId);
    std::vector<Transcript> assemble(ImportReport& report) const;

    std::map<Key, GffModel> genes;
    std::map<Key, std::vector<GffModel>> transcripts;
    /// Of rows of other types, which pieces may name as their parent.
    std::map<std::string, std::string, std::less<>> parentOfOther;
    std::set<std::string, std::less<>> proteins;
};

}
