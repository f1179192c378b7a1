#include "tests/bench/Bench.h"

#include "model/alignments/PublishedFormat.h"
#include "model/alignments/Selection.h"
#include "model/formats/Covdef.h"
#include "model/formats/LineReader.h"
#include "model/formats/TextWriter.h"
#include "model/project/ProjectFile.h"
#include "model/project/TreeStudy.h"
#include "tests/support/SiteBySite.h"

#include <QDirIterator>
#include <QRegularExpression>

#include <numbers>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace fitcanyon::bench {
namespace {

/// The published programs take plain text on hg19's autosomes, so the simulated chromosome becomes the start of chr1.
void unpackAsChr1(const QString& path, Position paddedFrom = 0)
{
    const QString plain = path.endsWith(".gz") ? path.chopped(3) : path;
    TextWriter file(plain);
    if (plain.endsWith(".db")) {
        std::string piece(1 << 20, '\0');
        ByteReader bytes(path, {});
        for (size_t size = 1; size > 0;) {
            size = bytes.read(piece.data(), piece.size());
            file.write(std::string_view(piece).substr(0, size));
        }
    } else {
        LineReader lines(path, {});
        for (std::string_view line; lines.next(line);)
            line.starts_with("sim1") ? file.row("chr1", line.substr(5)) : file.row(line);
    }
    std::vector<Chromosome> padding = Genome::builtIn("hg19").value_or(Genome()).chromosomes();
    padding.resize(paddedFrom > 0 ? 22 : 0);
    std::ranges::sort(padding, {}, &Chromosome::name);
    for (const Chromosome& chromosome : padding)
        file.row(chromosome.name.toStdString(), chromosome.name == "chr1" ? paddedFrom : 0, chromosome.length, "00000");
    file.commit();
    if (plain != path)
        QFile::remove(path);
}

double cpuSecondsOf(int who)
{
    rusage usage{};
    getrusage(who, &usage);
    return double(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec)
        + double(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// What covtree does: one tree, to its threshold. Returns the CPU time.
double timeTreeAlone(const Project& project)
{
    QDir(project.cacheFolder()).removeRecursively();
    const double before = cpuSecondsOf(RUSAGE_SELF);
    const TreeStudy study(Dataset::load(project, {}), project, {});
    const Tree tree = growTree(study.summarise(study.chooseLevels({}), {}), {.minBits = publishedMinBits}, {});
    const double seconds = cpuSecondsOf(RUSAGE_SELF) - before;
    print("Text to the tree alone", formatNumber(seconds) + " s of CPU, " + countOf(double(tree.nodes.size()), "node"));
    return seconds;
}

void compareWithSiteBySite(const Dataset& data)
{
    std::vector<WeightedRegion> all;
    for (const Region& extent : data.alignments->extents())
        all.push_back({extent, 1});
    InsightFit fit;
    const double seconds = secondsOf([&] { fit = testSelection(*data.alignments, data.genome, all, {0}, {}).fit; });
    print("Selection test on the whole genome", formatNumber(seconds) + " s");
    const auto exact = [&](double rhoStep) {
        InsightFit moved = fit;
        moved.rho += rhoStep;
        return test::siteBySite(*data.alignments, moved, data.alignments->extents());
    };
    const double atFit = exact(0);
    print("Binned less site-by-site likelihood",
          formatNumber(fit.logLikelihood - atFit) + " of " + formatNumber(-atFit) + " nats, on "
              + countOf(fit.sites, "site"));
    print("  site by site, with rho 0.002 lower, higher",
          formatNumber(exact(-0.002) - atFit) + ", " + formatNumber(exact(0.002) - atFit) + " nats");
}

QString modelValue(const QString& model, const QString& name)
{
    return QRegularExpression(name + R"(:\s+(\S+))").match(model).captured(1);
}

}

void benchPeers(const Setting& setting)
{
    SimulationOptions size = setting.size();
    size.chromosomes = 1;
    const Project project = loadProject(setting.simulate("data", size));
    const QDir folder = QFileInfo(project.path).dir();
    const Covdef covdef = readCovdef(project.covdef);
    unpackAsChr1(covdef.annotationPath, size.chromosomeLength);
    for (const Covdef::CellFile& file : covdef.cellFiles)
        unpackAsChr1(file.path, size.chromosomeLength);
    for (const QString& path : publishedFiles(project.alignments.summaries))
        unpackAsChr1(path);

    const auto firstTree = [&](const char* threads) {
        QDir(folder.filePath("ours.fitcanyon-cache")).removeRecursively();
        const Cost read = runOurs(folder,
                                  {"new", "ours.fitcanyon", "--force", "--chrom-sizes", "hg19", "--covdef",
                                   "covdef.txt", "--summaries", "summaries", "--threads", threads});
        const Cost fit = runOurs(folder, {"tree", "ours.fitcanyon", "--json", "--threads", threads});
        return Cost{read.seconds + fit.seconds, read.cpuSeconds + fit.cpuSeconds,
                    std::max(read.megabytes, fit.megabytes)};
    };
    const Cost oneCore = firstTree("1");
    const Cost ours = firstTree("2");
    print("Text to tree, information and synergy",
          ours.text() + ", " + countOf(double(readFile(folder.filePath("last.log")).count("\"path\"")), "node"));
    print("  on one core", oneCore.text() + "; two are " + times(oneCore.seconds / ours.seconds) + " as fast");

    const double treeAlone = timeTreeAlone(loadProject(folder.filePath("ours.fitcanyon")));

    const QString insight = setting.options.value("insight2");
    if (insight.isEmpty())
        return;
    writeFile(folder.filePath("all.bed"), "chr1\t0\t" + QByteArray::number(size.chromosomeLength) + '\n');
    TextWriter set(folder.filePath("set.bed"));
    for (Position start = 0; start + 200 < size.chromosomeLength; start += 10'000)
        set.row("chr1", start, start + 200);
    set.commit();
    const auto data = Dataset::load(loadProject(folder.filePath("ours.fitcanyon")), {});
    data->alignments->chromosome(0);
    for (const QString name : {"set.bed", "all.bed"}) {
        const double open = secondsOf([&] {
            ImportReport report;
            testSelection(*data->alignments, data->genome,
                          readSiteSet(folder.filePath(name), data->genome, {}, report, {}), {}, {});
        });
        const Cost theirs = run(folder, insight, {"summaries", "-fin", name, "-qmap"});
        print("Selection test on " + name + ", project open",
              formatNumber(open) + " s; Insight2 " + theirs.text() + "; we are " + times(theirs.seconds / open)
                  + " as fast");
    }
    if (!setting.options.isSet("covtree"))
        return;

    const QString model = readFile(folder.filePath("all.model"));
    const QStringList likelihoods =
        QString(readFile(folder.filePath("all.insres"))).section("NLL:", 1).simplified().split(' ');
    makeFolder(folder.filePath("theirs"));
    // covtree ends without waiting for Insight2, which would then not be counted; so this process adopts it.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const double cpuBefore = cpuSecondsOf(RUSAGE_CHILDREN);
    // Its exit status says nothing; its log does.
    Cost theirs = run(
        folder, "sh",
        {"-c",
         R"("$0" "$@" >covtree.log 2>&1; cat covtree.log; grep -q 'Recursion complete' covtree.log && ! grep -q FATAL covtree.log)",
         setting.options.value("covtree"), "covdef.txt", insight, "summaries", "theirs", "-minbits",
         QString::number(publishedMinBits * std::numbers::ln2), "-hcpos", "1000", "-scts",
         QDir(folder.filePath("cell-types")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).join(','), "-ipriors",
         QStringList{modelValue(model, "Rho"), modelValue(model, "Eta"), modelValue(model, "Gamma"), "347",
                     likelihoods.value(0), likelihoods.value(1)}
             .join(',')});
    while (wait(nullptr) > 0) {}
    theirs.cpuSeconds = cpuSecondsOf(RUSAGE_CHILDREN) - cpuBefore;
    int nodes = 1;
    for (QDirIterator found(folder.filePath("theirs"), {"hi", "lo"}, QDir::Dirs, QDirIterator::Subdirectories);
         found.hasNext(); found.next())
        ++nodes;
    print("covtree",
          theirs.text() + ", " + countOf(nodes, "node") + "; we use " + times(theirs.cpuSeconds / ours.cpuSeconds)
              + " less CPU for everything, and " + times(theirs.cpuSeconds / treeAlone) + " less for the tree");
}

void benchGenome(const Setting& setting)
{
    const QString path = setting.simulate("data", setting.size());
    const Cost first = runOurs(setting.folder, {"tree", path});
    print("Text to tree, information and synergy", first.text());
    const auto share = [&](double seconds) {
        return formatNumber(100 * seconds / first.seconds) + "% of the first run";
    };
    Project project;
    std::shared_ptr<const Dataset> data;
    const double reopening = secondsOf([&] { data = Dataset::load(project = loadProject(path), {}); });
    print("Reopening",
          formatNumber(reopening) + " s, " + share(reopening) + "; "
              + countOf(double(project.treeFit->grown.cutAt(publishedMinBits).leaves().size()), "class"));

    const TreeStudy study(data, project, {});
    std::optional<Summarised> summaries;
    print("Loading the summaries",
          formatNumber(secondsOf([&] { summaries = study.summarise(project.treeFit->grown.features, {}); })) + " s");
    for (const char* feature : {"CDS", "ChromHMM", "WGBS"}) {
        GrowthOptions options = study.growthOptions();
        options.without << feature;
        const double seconds =
            secondsOf([&] { growTree(summaries.value(), options, {}, {}, &project.treeFit->grown); });
        print(QString("Regrowing without ") + feature, formatNumber(seconds) + " s, " + share(seconds));
    }
    project.tree.without = {"ChromHMM"};
    const double refit = secondsOf([&] { TreeStudy(data, project, {}).fit({}); });
    print("  with information and synergy", formatNumber(refit) + " s, " + share(refit));
    compareWithSiteBySite(*data);
    print("Integrated score", runOurs(setting.folder, {"analyse", path, "integrated"}).text());
    print("One cell type as bigWig",
          runOurs(setting.folder, {"scores", path, "--model", "fitcons", "--cell-type", "Sim-blood-1", "-o", "one.bw"})
              .text());
}

}
