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
    std::array<int32_t, 3> nameLengths;
};

}

CachedGenes loadGenes(const QStringList& paths, const Genome& genome, const QString& cachePath,
                      const Progress& progress)
{
    const auto build = [&](CacheWriter& writer, const Progress& building) {
        std::vector<StoredTranscript> stored;
        std::vector<Span> exons;
        std::u16string names;
        std::vector<ImportReport> reports;
        for (const QString& path : paths) {
            for (const Transcript& t : readGenes(path, genome, reports.emplace_back(), building)) {
                stored.push_back({t.region,
                                  t.coding,
                                  t.reverse,
                                  t.phase,
                                  t.hasStartCodon,
                                  int(t.exons.size()),
                                  {int(t.gene.size()), int(t.geneId.size()), int(t.id.size())}});
                exons.insert(exons.end(), t.exons.begin(), t.exons.end());
                names += QString(t.gene + t.geneId + t.id).toStdU16String();
            }
        }
        writer.addSection(0, stored, exons, names);
        writer.header["reports"] = toJson(reports);
    };
    const CacheFile cache(cachePath, digestOf(genome.digest(), stampOfFiles(paths)), build, progress);

    CachedGenes genes{{}, fromJson<std::vector<ImportReport>>(cache.header()["reports"]), cache.digest()};
    const auto section = cache.section(0);
    const Span* exon = section->array<Span>(1).data();
    const QChar* name = section->array<QChar>(2).data();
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
                                     {exon, exon + t.exons}});
        exon += t.exons;
    }
    return genes;
}

}
