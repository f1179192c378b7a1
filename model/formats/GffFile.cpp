#include "model/formats/GffFile.h"

#include "model/core/Text.h"
#include "model/formats/Columns.h"
#include "model/formats/GffAttributes.h"
#include "model/formats/GffModels.h"
#include "model/formats/OddRows.h"
#include "model/formats/Placer.h"
#include "model/formats/RowReader.h"

namespace fitcanyon {
namespace {

enum class GffType { Exon, Cds, StartCodon, StopCodon, Transcript, Gene, Protein, Evidence, Other };

/// By its name or its accession in the Sequence Ontology.
GffType gffTypeOf(std::string_view written)
{
    std::string type(written);
    std::ranges::transform(type, type.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? char(c + 'a' - 'A') : c; });
    using enum GffType;
    static const std::map<std::string, GffType> known{{"exon", Exon},
                                                      {"coding_exon", Exon},
                                                      {"noncoding_exon", Exon},
                                                      {"pseudogenic_exon", Exon},
                                                      {"utr5", Exon},
                                                      {"utr3", Exon},
                                                      {"so:0000147", Exon},
                                                      {"so:0000204", Exon},
                                                      {"so:0000205", Exon},
                                                      {"cds", Cds},
                                                      {"so:0000316", Cds},
                                                      {"start_codon", StartCodon},
                                                      {"stop_codon", StopCodon},
                                                      {"so:0000234", Transcript},
                                                      {"so:0000673", Transcript},
                                                      {"so:0000704", Gene},
                                                      {"protein", Protein},
                                                      {"polypeptide", Protein},
                                                      {"intron", Evidence}};
    if (const auto found = known.find(type); found != known.end())
        return found->second;
    if (type.ends_with("utr"))
        return Exon;
    if (type.ends_with("gene"))
        return Gene;
    if (type.ends_with("rna") || type.ends_with("transcript") || type.ends_with("gene_segment"))
        return Transcript;
    return type.find("match") == std::string::npos ? Other : Evidence;
}

char strandOf(std::string_view text)
{
    if (text == "+" || text == "1" || text == "+1")
        return '+';
    return text == "-" || text == "-1" ? '-' : '.';
}

class GffReader {
public:
    GffReader(const QString& path, const Genome& genome, ImportReport& report, const Progress& progress)
        : m_row(path, progress), m_placer(genome, report), m_report(report), m_oddRows(report)
    {
    }

    std::vector<Transcript> read()
    {
        while (m_row.nextOrComment() && m_row[0] != "##FASTA" && !m_row[0].starts_with('>')) {
            if (!m_row[0].starts_with('#'))
                addRow(gffTypeOf(m_row[2]));
        }
        m_placer.finish();
        m_oddRows.finish(m_usedRows);
        return m_models.assemble(m_report);
    }

private:
    void addRow(GffType type)
    {
        if (type == GffType::Evidence)
            return;
        // Split on blanks, the attributes have fallen into several fields.
        const bool isScattered = m_row.separator() == blankSeparator && m_row.size() > 9;
        const size_t start = isScattered ? m_row.line().find(m_row[8]) : std::string_view::npos;
        m_attributes.parse(start == std::string_view::npos ? m_row[8] : m_row.line().substr(start));
        const std::string_view id = m_attributes.raw({"ID"});
        if (type == GffType::Protein) {
            m_models.proteins.emplace(id);
        } else if (type == GffType::Other) {
            if (const auto parents = m_attributes.list("Parent"); !id.empty() && !parents.empty())
                m_models.parentOfOther.emplace(id, parents.front());
        } else if (const auto region = placeRow()) {
            if (type == GffType::Gene || type == GffType::Transcript)
                addGeneOrTranscript(*region, type == GffType::Gene);
            else
                addPiece(*region, type);
        }
    }

    std::optional<Region> placeRow()
    {
        ++m_usedRows;
        const auto start = parseWhole(m_row[3]);
        const auto end = parseWhole(m_row[4]);
        if (!start || !end || std::min(*start, *end) < 1) {
            m_oddRows.skip(m_row, "expected a start, from 1, and an end in columns 4 and 5");
            return {};
        }
        if (*start > *end)
            m_report.note("rows read with start and end swapped", m_row.lineNumber());
        return m_placer.place(m_row[0], std::min(*start, *end) - 1, std::max(*start, *end), m_row.lineNumber());
    }

    void skipUnnamedRow()
    {
        --m_report.rows;
        m_oddRows.skip(m_row, m_row.expectedAt(8, "a transcript_id, gene_id, ID or Parent"));
    }

    /// GFF2 has no fixed key: JGI writes `name`, and WormBase `Transcript`.
    std::string_view fallbackId() const
    {
        const std::string_view id = m_attributes.raw({"gene_id", "name", "Transcript", "mRNA", "GenePrediction",
                                                      "locus_tag", "ID", "Name", "gene_name", "gene"});
        return id.empty() ? m_attributes.loneName() : id;
    }

    void takeNames(GffModel& model) const
    {
        if (model.geneName.isEmpty())
            model.geneName = m_attributes.text({"gene_name", "gene_symbol", "gene", "ref_gene_name"});
        if (model.statedId.isEmpty())
            model.statedId = m_attributes.text({"transcript_id"});
    }

    void addGeneOrTranscript(const Region& region, bool isGene)
    {
        std::string_view id = isGene ? m_attributes.raw({"ID", "gene_id"}) : m_attributes.raw({"ID", "transcript_id"});
        id = id.empty() ? fallbackId() : id;
        if (id.empty())
            return skipUnnamedRow();
        const GffModels::Key key{region.chromosome, id};
        const char strand = strandOf(m_row[6]);
        const std::string_view geneId = m_attributes.raw({"gene_id"});
        GffModel& model = isGene ? m_models.genes[key] : m_models.transcript(key, strand, geneId);
        model.extents.push_back({region.start, region.end});
        model.isOnlyNamed = !m_attributes.loneName().empty();
        takeNames(model);
        if (const auto parents = m_attributes.list("Parent"); !parents.empty())
            model.parent = parents.front();
        model.otherNames << m_attributes.text({"Name", "transcript_name", "transcript_symbol"});
        if (!isGene)
            return;
        model.strand = strand;
        model.geneId = geneId;
        model.statedId.clear();
        if (model.geneName.isEmpty())
            model.geneName = m_attributes.text({"Name"});
        model.otherNames << m_attributes.text({"locus_tag"});
        for (const char* references : {"Dbxref", "db_xref"}) {
            for (const std::string_view reference : m_attributes.list(references)) {
                if (constexpr std::string_view entrez = "GeneID:"; reference.starts_with(entrez))
                    model.otherNames << toText(reference.substr(entrez.size()));
            }
        }
    }

    GffPiece pieceAt(const Region& region, GffType type, char strand) const
    {
        GffPiece piece{{region.start, region.end}};
        // NCBI gives pseudogenes CDS rows too, but they are not translated.
        if (type == GffType::Exon || m_attributes.raw({"pseudo"}) == "true")
            return piece;
        if (type != GffType::Cds) {
            piece.kind = type == GffType::StartCodon ? GffPiece::StartCodon : GffPiece::StopCodon;
            return piece;
        }
        piece.kind = GffPiece::Cds;
        if (const auto phase = parseWhole(m_row[7]); phase && *phase >= 0)
            piece.phase = int8_t(*phase % 3);
        piece.lacksStart = !m_attributes.raw({strand == '-' ? "end_range" : "start_range"}).empty();
        piece.idHash = std::hash<std::string_view>()(m_attributes.raw({"ID", "protein_id"}));
        return piece;
    }

    void addPiece(const Region& region, GffType type)
    {
        std::vector<std::string_view> owners = m_attributes.list("Parent");
        if (owners.empty()) {
            const std::string_view id = m_attributes.raw({"transcript_id"});
            owners = {id.empty() ? fallbackId() : id};
        }
        if (owners.front().empty())
            return skipUnnamedRow();
        const char strand = strandOf(m_row[6]);
        const GffPiece piece = pieceAt(region, type, strand);
        for (const std::string_view owner : owners) {
            GffModel& model =
                m_models.transcript({region.chromosome, std::string(owner)}, strand, m_attributes.raw({"gene_id"}));
            if (model.pieces.empty() && owners.size() == 1)
                takeNames(model);
            model.sharesPieces |= owners.size() > 1;
            model.pieces.push_back(piece);
        }
    }

    RowReader m_row;
    Placer m_placer;
    ImportReport& m_report;
    OddRows m_oddRows;
    GffAttributes m_attributes;
    GffModels m_models;
    qint64 m_usedRows = 0;
};

}

bool isGffRow(const Fields& row)
{
    return row.size() >= 8 && cellFits("strand", row[6]) && !parseWhole(row[1]) && !parseWhole(row[2])
        && parseWhole(row[3]) && parseWhole(row[4]);
}

bool isGeneType(std::string_view type)
{
    return gffTypeOf(type) <= GffType::Gene || type == "intron";
}

std::vector<Transcript> readGff(const QString& path, const Genome& genome, ImportReport& report,
                                const Progress& progress)
{
    return GffReader(path, genome, report, progress).read();
}

}
