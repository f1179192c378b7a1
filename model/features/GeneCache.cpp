#include "model/features/GeneCache.h"

#include "model/core/CacheFile.h"
#include "model/core/Json.h"

namespace fitcanyon {
namespace {

struct StoredTranscript {
    Region region;
    Span coding;
    int32_t reverse;
    int32_t phase;
    int32_t hasStartCodon;
    int32_t exons;
    int32_t irregularParts;
    std::array<int32_t, 5> nameLengths;
};

}

CachedGenes loadGenes(const QStringList& paths, const Genome& genome, const QString& cachePath,
                      const Progress& progress)
{
    const auto build = [&](CacheWriter& writer, const Progress& building) {
        std::vector<StoredTranscript> stored;
        std::vector<Span> exons;
        std::vector<CodingPart> parts;
        std::u16string names;
        std::vector<ImportReport> reports;
        for (const QString& path : paths) {
            for (const Transcript& t : readGenes(path, genome, reports.emplace_back(), building)) {
                const std::array own{t.gene, t.geneId, t.id, t.otherGeneNames.join('\n'), t.otherIds.join('\n')};
                stored.push_back({t.region,
                                  t.coding,
                                  t.reverse,
                                  t.phase,
                                  t.hasStartCodon,
                                  int(t.exons.size()),
                                  int(t.irregularParts.size()),
                                  {}});
                exons.insert(exons.end(), t.exons.begin(), t.exons.end());
                parts.insert(parts.end(), t.irregularParts.begin(), t.irregularParts.end());
                for (size_t i = 0; i < own.size(); ++i) {
                    stored.back().nameLengths[i] = int(own[i].size());
                    names += own[i].toStdU16String();
                }
            }
        }
        writer.addSection(0, stored, exons, names, parts);
        writer.header["reports"] = toJson(reports);
    };
    const CacheFile cache(cachePath, digestOf(genome.digest(), stampOfFiles(paths)), build, progress);

    CachedGenes genes{{}, fromJson<std::vector<ImportReport>>(cache.header()["reports"]), cache.digest()};
    const auto section = cache.section(0);
    const Span* exon = section->array<Span>(1).data();
    const QChar* name = section->array<QChar>(2).data();
    const CodingPart* part = section->array<CodingPart>(3).data();
    const auto takeName = [&](int length) { return QString(std::exchange(name, name + length), length); };
    for (const StoredTranscript& t : section->array<StoredTranscript>(0)) {
        genes.transcripts.push_back({takeName(t.nameLengths[0]),
                                     takeName(t.nameLengths[1]),
                                     takeName(t.nameLengths[2]),
                                     t.region,
                                     t.reverse != 0,
                                     t.coding,
                                     t.phase,
                                     t.hasStartCodon != 0,
                                     {exon, exon + t.exons},
                                     {part, part + t.irregularParts},
                                     takeName(t.nameLengths[3]).split('\n', Qt::SkipEmptyParts),
                                     takeName(t.nameLengths[4]).split('\n', Qt::SkipEmptyParts)});
        part += t.irregularParts;
        exon += t.exons;
    }
    return genes;
}

}
