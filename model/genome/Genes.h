#pragma once

#include "model/genome/Region.h"

#include <QHash>
#include <QStringList>

#include <optional>

namespace fitcanyon {

/// Shorter gaps between exons are how annotators step over a frameshift; nothing is spliced there.
constexpr Position shortestIntron = 6;

/// Coding bases that are read in one frame.
struct CodingPart {
    Span span;
    int phase = 0; ///< Bases before the first whole codon, in the direction of reading.

    /// From 0 to 2, for the base that is read after `offset` others of this part.
    int codonPositionAt(Position offset) const { return (offset + 3 - phase) % 3; }
    int phaseOfNext() const { return (3 - codonPositionAt(span.length())) % 3; }
    bool operator==(const CodingPart&) const = default;
};

struct Transcript {
    QString gene; ///< The name that users know.
    QString geneId;
    QString id;
    Region region;
    bool reverse = false;
    Span coding; ///< Empty if non-coding. Includes the stop codon.
    int phase = 0; ///< Coding bases before the first whole codon, in an incomplete transcript.
    bool hasStartCodon = true;
    std::vector<Span> exons; ///< In the chromosome's order. Empty where the file gives only the gene's extent.
    /// Only where the exons and `phase` do not give the coding parts, as after a frameshift.
    std::vector<CodingPart> irregularParts = {};
    /// What else the file calls the gene, and the transcript.
    QStringList otherGeneNames = {};
    QStringList otherIds = {};

    bool isCoding() const { return coding.length() > 0; }
    /// In the chromosome's order.
    std::vector<Span> codingExons() const;
    /// In the order of reading.
    std::vector<CodingPart> codingParts() const;
};

/// A gene model, searchable by place and by name.
class Genes {
public:
    Genes() = default;
    explicit Genes(std::vector<Transcript> transcripts);

    /// Sorted by place.
    const std::vector<Transcript>& transcripts() const { return m_transcripts; }
    std::vector<const Transcript*> overlapping(const Region& region) const;
    /// The extent of a gene, by its name or an identifier, in any letter case and with or without a version.
    std::optional<Region> find(const QString& name) const;
    /// The same for every place that has a copy of the gene.
    Regions findAll(const QString& name) const;
    /// What to look up for the whole gene of a transcript. Empty if this is no transcript's name, or also a gene's.
    QString geneOfTranscript(const QString& name) const;
    QStringList names() const;
    Regions exons() const;

private:
    std::vector<Transcript> m_transcripts;
    Position m_longest = 0;
    QHash<QString, std::vector<int>> m_byName;
};

}
