#include "tests/bench/Bench.h"

#include "model/analysis/Analysis.h"
#include "model/core/Random.h"
#include "model/formats/TextWriter.h"
#include "model/project/ProjectFile.h"

#include <QStandardPaths>

namespace fitcanyon::bench {

void writeVariants(const QString& path, const Genome& genome, int count)
{
    TextWriter file(path);
    file.row("##fileformat=VCFv4.2\n##INFO=<ID=CLNSIG,Number=.,Type=String,Description=\"Invented\">");
    for (const Chromosome& chromosome : genome.chromosomes())
        file.row("##contig=<ID=" + chromosome.name.toStdString() + '>');
    file.row("#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO");
    Random random(1);
    for (const Chromosome& chromosome : genome.chromosomes()) {
        const double spacing = double(chromosome.length) * genome.size() / count;
        for (Position position = 1; (position += 1 + Position(random.exponential(spacing))) < chromosome.length;)
            file.row(chromosome.name.toStdString(), position, "v" + std::to_string(position), "A", "G", 50, "PASS",
                     random.chance(0.5) ? "CLNSIG=Benign" : "CLNSIG=Pathogenic");
    }
    file.commit();
}

void benchCommands(const Setting& setting)
{
    SimulationOptions size = setting.size();
    size.publishedLayout = false;
    const QString path = setting.simulate("data", size);
    const Genome genome(loadProject(path).chromosomes);
    const auto time = [&](const QString& command, const QStringList& arguments) {
        const Cost cost = runOurs(setting.folder, QStringList{command, path} + arguments);
        print(command + ' ' + arguments.join(' ').left(38), cost.text());
        return cost;
    };
    writeVariants(setting.folder.filePath("million.vcf"), genome, 1'000'000);
    writeVariants(setting.folder.filePath("hits.vcf"), genome, 10'000);
    writeFile(setting.folder.filePath("set.bed"), "sim1\t100000\t2100000\n");
    for (const char* command : {"add", "tree", "canyon"})
        time(command, {});
    time("analyse", {"integrated"});
    for (const Analysis& analysis : allAnalyses()) {
        const QStringList input{analysis.name == "roc" || analysis.name == "gwas" ? "hits.vcf" : "set.bed"};
        if (analysis.name != "integrated")
            time("analyse", QStringList{analysis.name} + (analysis.requiresInput ? input : QStringList()));
    }
    for (const QString model : {"fitcons", "canyon"})
        time("scores", {"--model", model, "-o", "scores.bw"});
    time("scores", {"--model", "fitcons", "--locus", "SIM1-5"});
    time("figure", {"--view", "tracks", "--locus", "sim1:1-200000", "-o", "locus.svg"});
    print("  its size", formatCount(double(QFileInfo(setting.folder.filePath("locus.svg")).size()) / 1000) + " kB");
    time("report", {"-o", "report.pdf"});
    const Cost integrated = time("annotate", {"million.vcf", "-o", "annotated.vcf"});
    const Cost single = time("annotate", {"million.vcf", "--cell-type", "Sim-blood-1", "-o", "annotated.vcf"});
    if (!QStandardPaths::findExecutable("bcftools").isEmpty()) {
        const Cost view = run(setting.folder, "bcftools", {"view", "million.vcf", "-o", "viewed.vcf"});
        print("bcftools view",
              view.text() + "; annotating takes " + times(integrated.seconds / view.seconds) + " as long, and "
                  + times(single.seconds / view.seconds) + " for one cell type");
    }
}

}
