#include "tests/support/ReadAnything.h"

#include "model/alignments/AlignmentsBuilder.h"
#include "model/alignments/AlleleCounts.h"
#include "model/alignments/InsFile.h"
#include "model/core/OutputFile.h"
#include "model/explore/Overlays.h"
#include "model/features/GeneFeatures.h"
#include "model/formats/ChromosomeList.h"
#include "model/formats/Covdef.h"
#include "model/formats/ExpressionTable.h"
#include "model/formats/GeneFile.h"
#include "model/formats/IntervalFile.h"
#include "model/formats/MafReader.h"
#include "model/formats/Sheet.h"
#include "model/inputs/Reading.h"
#include "model/project/ProjectFile.h"

namespace fitcanyon::test {

int readAnything(const QString& path)
{
    static const Dataset data{.genome = Genome({{"chr1", 100'000}, {"chrM", 16'000}})};
    const Genome& genome = data.genome;
    const auto requireOnGenome = [&](const Region& region) {
        if (region.start < 0 || region.isEmpty() || region.end > genome.length(region.chromosome))
            throw std::logic_error("a reader gave a region that is not on the genome");
    };
    ImportReport report;
    std::vector<std::function<void()>> readers{
        [&] { proposeKind(path, {}); },
        [&] { readSheet(path); },
        [&] { readCovdef(path); },
        [&] { readExpressionTable(path, {}); },
        [&] { readChromosomeList(path, {}); },
        [&] { loadProject(path); },
        [&] { std::ranges::for_each(Items::read(path, genome, {}).regions, requireOnGenome); },
        [&] {
            readAlleleCounts(path, genome, {}, report, {},
                             {[&](int chromosome, const CallRecord& seen) {
                                  requireOnGenome({chromosome, seen.span.start, seen.span.end});
                              },
                              [&](int chromosome, const AlleleObservation& seen) {
                                  requireOnGenome({chromosome, seen.position, seen.position + 1});
                              }});
        },
        [&] {
            const Genes genes(readGenes(path, genome, report, {}));
            for (const auto forEachBase : {forEachCodingBase, forEachSpliceBase})
                forEachBase(genes, {}, [&](int chromosome, Position position, int) {
                    requireOnGenome({chromosome, position, position + 1});
                });
        },
        [&] {
            MafReader maf(path, {"ref", "out", "far"}, genome, report, {});
            for (MafBlock block; maf.next(block);)
                requireOnGenome(block.region);
        },
        [&] {
            CacheWriter cache(path + ".cache");
            AlignmentsBuilder builder(cache, genome, QFileInfo(path).path());
            readInsFile(path, genome, builder, {});
            builder.finish({});
        },
        [&] {
            if (const auto overlay =
                    readFile(path).startsWith("\x26\xfc") ? OverlayData::load({{}, path}, data, {}) : nullptr;
                overlay && overlay->bins)
                overlay->bins(genome.whole(0), 2000, {});
        }};
    for (const auto content :
         {IntervalContent::Presence, IntervalContent::Value, IntervalContent::Name, IntervalContent::PerBaseValues})
        readers.emplace_back([&, content] {
            readIntervals(path, genome, content, {}, [&](const IntervalRow& row) { requireOnGenome(row.region); });
        });

    int refused = 0;
    for (const auto& read : readers) {
        try {
            read();
        } catch (const Error&) {
            ++refused;
        }
    }
    return int(readers.size()) - refused;
}

}
