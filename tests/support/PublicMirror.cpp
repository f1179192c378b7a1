#include "tests/support/Mirror.h"

#include "model/core/OutputFile.h"
#include "model/core/Random.h"
#include "model/formats/BigWigWriter.h"
#include "model/formats/IntervalFile.h"
#include "model/formats/RowReader.h"
#include "model/formats/TextWriter.h"
#include "model/project/Catalogue.h"
#include "model/remote/DownloadCache.h"
#include "tests/support/Samples.h"

namespace fitcanyon::test {
namespace {

/// Each file is packed as the paper's archives have it.
void serveArchive(const Mirror& mirror, const QString& address, const QString& source)
{
    const Scratch scratch;
    const char* script =
        R"(set -e; cp -rL "$0" "$1/db"; cd "$1"; chmod -R u+w db; find db -name '*.gz' -exec gunzip {} +
        for file in $(find db -name '*.bedg'); do sort-bed "$file" | bedops-starch - >"$file.starch"; rm "$file"; done
        find db -name 'monoDB.*' -exec bzip2 -1 {} +; tar -cf "$2" db)";
    if (const Ran ran = runProgram("sh", {"-c", script, source, scratch.path(), mirror.fileFor(address)});
        ran.status != 0)
        throw Error(ran.errors);
}

void writeInventedScores(const QString& path, const Regions& regions, uint64_t seed, bool isConservation)
{
    const Genome genome = Genome::builtIn("hg19").value_or(Genome());
    const Regions high{{genome.indexOf("7"), 156'583'795, 156'584'569}, {genome.indexOf("11"), 5'297'000, 5'314'000}};
    Regions covered = regions;
    for (const Region& region : high)
        covered.push_back(region.around(300'000));
    BigWigWriter file(path, genome);
    Random random(seed);
    for (const Region& region : unionOf(covered)) {
        ValueRuns runs;
        for (Position base = region.start; base < region.end; ++base) {
            const bool isHigh = std::ranges::any_of(
                high, [&](const Region& one) { return one.overlaps({region.chromosome, base, base + 1}); });
            runs.push_back({base + 1,
                            float(isHigh               ? 0.75
                                      : isConservation ? std::round(10 * random.normal()) / 10
                                                       : 0.125 * random.below(3))});
        }
        file.add(region, runs);
    }
    file.commit();
}

/// Noise on chr22, where the summaries are.
void writeInventedSignal(const QString& path, uint64_t seed)
{
    const Genome genome = Genome::builtIn("hg19").value_or(Genome());
    const Region chr22 = genome.whole(genome.indexOf("22"));
    Random random(seed);
    ValueRuns runs;
    for (const Region& piece : cutIntoPieces({chr22}, 1000))
        runs.push_back({piece.end, float(random.below(40)) / 4});
    BigWigWriter file(path, genome);
    file.add(chr22, runs);
    file.commit();
}

}

void mirrorPublicData(const Mirror& mirror)
{
    QHash<QString, QString> sources{{"refGene.txt.gz", "refFlat.txt.gz"},
                                    {"cytoBand.txt.gz", "cytoBand.txt.gz"},
                                    {"clinvar.vcf.gz", "clinvar.vcf.gz"}};
    for (RowReader row(sharedData("hg19/peaks/origins.tsv"), {}); row.next();)
        sources[toText(row[3]).section('/', -1)] = "peaks/" + toText(row[0]);
    const Regions windows =
        readRegions(sharedData("hg19/gwas-windows.bed.gz"), Genome::builtIn("hg19").value_or(Genome()), {});
    for (const Recipe& recipe : publicRecipes()) {
        for (const QString& path :
             recipe
                 .project({},
                          recipe.suggested
                              + (recipe.fitsTree && recipe.name != "paper" ? QStringList{"E034"} : QStringList()))
                 .paths()) {
            const QString name = QFileInfo(path).fileName();
            const QString target = mirror.fileFor(addressOfPath(path));
            if (QFileInfo::exists(target))
                continue;
            if (name.endsWith(".bw")) {
                const bool isConservation = !name.endsWith("-sco.bw");
                writeInventedScores(target, isConservation ? windows : Regions(), qHash(name, 0), isConservation);
            } else if (name.endsWith(".bigwig")) {
                writeInventedSignal(target, qHash(name, 0));
            } else if (name.endsWith(".2bit")) {
                writeFile(target, randomTwoBit("chr22", 51'304'566));
            } else if (name.startsWith("gwasCatalog")) {
                TextWriter table(target);
                for (RowReader row(sharedData("hg19/gwas-catalog.bed.gz"), {}); row.next();)
                    table.row(585, row[0], row[1], row[2], row[3], row[6], "Author A", "2014-01-01", row[5]);
                table.commit();
            } else if (isArchive(name)) {
                serveArchive(mirror, addressOfPath(path),
                             sharedData(name.startsWith("Insight") ? "chr22/summaries" : "simulated/features"));
            } else {
                QFile::copy(sharedData("hg19/" + sources.value(name, "chromhmm25/" + name)), target);
            }
        }
    }
}

}
