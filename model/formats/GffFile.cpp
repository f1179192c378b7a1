#include "model/formats/GffFile.h"

#include "model/core/Text.h"
#include "model/formats/Placer.h"
#include "model/formats/RowReader.h"

#include <QSet>
#include <QUrl>

#include <map>

namespace fitcanyon {
namespace {

/// Column 9: `key "value"; ...` in GTF, `key=value;...` in GFF3.
class GffAttributes {
public:
    explicit GffAttributes(std::string_view text)
    {
        bool inQuotes = false;
        size_t start = 0;
        for (size_t i = 0; i <= text.size(); ++i) {
            if (i < text.size() && text[i] == '"')
                inQuotes = !inQuotes;
            if (i == text.size() || (text[i] == ';' && !inQuotes)) {
                m_items.push_back(trimmed(text.substr(start, i - start)));
                start = i + 1;
            }
        }
    }

    /// The value of the first of these keys that is there.
    QString first(std::initializer_list<std::string_view> keys) const
    {
        for (const std::string_view key : keys) {
            for (const std::string_view item : m_items) {
                if (item.size() <= key.size() || !item.starts_with(key))
                    continue;
                const QString value = toText(trimmed(item.substr(key.size() + 1)));
                if (item[key.size()] == '=')
                    return QUrl::fromPercentEncoding(value.toUtf8());
                if (item[key.size()] == ' ')
                    return QString(value).remove('"');
            }
        }
        return {};
    }

private:
    std::vector<std::string_view> m_items;
};

/// Whatever rows share an identifier: a gene, or a transcript with its parts.
struct GffEntity {
    Transcript transcript;
    QString parent;
    bool isGene = false;
    bool startCodonSeen = false;
    Regions parts;

    void cover(const Region& region, bool reverse)
    {
        Region& own = transcript.region;
        own = own.isEmpty() ? region
                            : Region{own.chromosome, std::min(own.start, region.start), std::max(own.end, region.end)};
        transcript.reverse = reverse;
    }

    void addCoding(const Region& region, int phase)
    {
        Span& coding = transcript.coding;
        if (coding.length() == 0 || (transcript.reverse ? region.end > coding.end : region.start < coding.start))
            transcript.phase = phase;
        coding = coding.length() == 0 ? Span{region.start, region.end}
                                      : Span{std::min(coding.start, region.start), std::max(coding.end, region.end)};
    }
};

using GffEntities = std::map<std::pair<int, QString>, GffEntity>;

void addGffRow(GffEntities& entities, const RowReader& row, const Region& region)
{
    const QString type = toText(row[2]).toLower();
    // Split on blanks, a GTF's attributes have fallen into several fields.
    const size_t attributesStart = row.separator() == blankSeparator ? row.line().find(row[8]) : std::string_view::npos;
    const GffAttributes attributes(attributesStart == std::string_view::npos ? row[8]
                                                                             : row.line().substr(attributesStart));
    const bool isCoding = type == "cds" || type == "stop_codon";
    const bool isPart = isCoding || type == "exon" || type == "start_codon" || type.endsWith("utr");
    const bool isGene = type.endsWith("gene");
    const QString parent = attributes.first({"Parent"});
    const QString geneId = attributes.first({"gene_id"});

    QStringList ids{isGene ? attributes.first({"ID", "gene_id"}) : attributes.first({"ID", "transcript_id"})};
    if (isPart)
        ids = parent.isEmpty() ? QStringList{attributes.first({"transcript_id", "gene_id", "ID"})} : parent.split(',');
    else if (!isGene && !type.endsWith("rna") && !type.endsWith("transcript"))
        return;
    for (const QString& id : ids) {
        if (id.isEmpty())
            row.failAt(8, "a transcript_id, gene_id, ID or Parent");
        GffEntity& entity = entities[{region.chromosome, id}];
        Transcript& transcript = entity.transcript;
        entity.cover(region, row[6] == "-");
        entity.isGene |= isGene;
        entity.startCodonSeen |= type == "start_codon";
        if (transcript.gene.isEmpty())
            transcript.gene =
                isGene ? attributes.first({"gene_name", "Name", "gene"}) : attributes.first({"gene_name", "gene"});
        if (transcript.geneId.isEmpty())
            transcript.geneId = geneId;
        if (!isGene && entity.parent.isEmpty())
            entity.parent = isPart || parent.isEmpty() ? geneId : parent;
        if (isPart)
            entity.parts.push_back(region);
        if (isCoding)
            entity.addCoding(region, int(parseWhole(row[7]).value_or(0) % 3));
    }
}

std::vector<Transcript> assembleTranscripts(const GffEntities& entities)
{
    const bool marksStartCodons =
        std::ranges::any_of(entities, [](const auto& entry) { return entry.second.startCodonSeen; });
    QSet<std::pair<int, QString>> parents;
    for (const auto& [key, entity] : entities)
        parents.insert({key.first, entity.parent});

    std::vector<Transcript> transcripts;
    for (const auto& [key, entity] : entities) {
        if (entity.isGene && entity.parts.empty() && parents.contains(key))
            continue;
        Transcript& transcript = transcripts.emplace_back(entity.transcript);
        const auto gene = entities.find({key.first, entity.parent});
        // Ensembl's GFF3 writes "gene:ENSG…".
        const auto bare = [](const QString& id) { return id.section(':', -1); };
        transcript.id = bare(key.second);
        if (transcript.geneId.isEmpty())
            transcript.geneId = bare(entity.parent);
        if (transcript.gene.isEmpty() && gene != entities.end())
            transcript.gene = gene->second.transcript.gene;
        if (transcript.gene.isEmpty())
            transcript.gene = transcript.geneId.isEmpty() ? transcript.id : transcript.geneId;
        transcript.hasStartCodon = marksStartCodons ? entity.startCodonSeen : transcript.phase == 0;
        for (const Region& exon : unionOf(entity.parts))
            transcript.exons.push_back({exon.start, exon.end});
    }
    return transcripts;
}

}

std::vector<Transcript> readGff(const QString& path, const Genome& genome, ImportReport& report,
                                const Progress& progress)
{
    GffEntities entities;
    Placer placer(genome, report);
    for (RowReader row(path, progress); row.nextOrComment() && row[0] != "##FASTA" && !row[0].starts_with('>');) {
        if (row[0].starts_with('#'))
            continue;
        if (report.rows == 0 && !parseWhole(row[3]) && !parseWhole(row[4])) {
            report.note("title or header lines skipped", row.lineNumber());
            continue;
        }
        const int64_t start = row.whole(3, "a start, from 1,") - 1;
        if (const auto region = placer.place(row[0], start, row.whole(4, "an end"), row.lineNumber()))
            addGffRow(entities, row, *region);
    }
    placer.finish();
    return assembleTranscripts(entities);
}

}
