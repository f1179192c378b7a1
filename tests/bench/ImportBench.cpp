#include "tests/bench/Bench.h"

#include "model/core/Random.h"
#include "model/formats/BigWigWriter.h"
#include "model/formats/TextWriter.h"
#include "model/project/ProjectFile.h"

namespace fitcanyon::bench {
namespace {

/// One signal with a value for every 25 bases, as Roadmap's have.
void benchSignalImport(const Setting& setting, const Genome& genome)
{
    BigWigWriter bigWig(setting.folder.filePath("signal.bw"), genome);
    TextWriter bedGraph(setting.folder.filePath("signal.bedGraph.gz"));
    TextWriter wig(setting.folder.filePath("signal.wig"));
    TextWriter sizes(setting.folder.filePath("genome.sizes"));
    Random random(2);
    for (int chromosome = 0; chromosome < genome.size(); ++chromosome) {
        const std::string name = genome.name(chromosome).toStdString();
        sizes.row(name, genome.length(chromosome));
        wig.row("fixedStep chrom=" + name + " start=1 step=25 span=25");
        for (const Region& bin : cutIntoPieces({genome.whole(chromosome)}, 25)) {
            const auto value = float(std::round(100 * random.exponential(0.6)) / 100);
            bigWig.add(bin, {{bin.end, value}});
            bedGraph.row(name, bin.start, bin.end, value);
            wig.row(value);
        }
    }
    bigWig.commit();
    bedGraph.commit();
    wig.commit();
    sizes.commit();
    for (const QString name : {"signal.bw", "signal.bedGraph.gz", "signal.wig"})
        print("Importing " + name,
              runOurs(setting.folder, {"new", name + projectSuffix, name, "--chrom-sizes", "genome.sizes"}).text());
}

/// A sequence, a gene every 50 kb, two outgroups, and a polymorphism at every 250th base.
void benchSequenceImport(const Setting& setting, const Genome& genome)
{
    TextWriter fasta(setting.folder.filePath("genome.fa"));
    TextWriter genes(setting.folder.filePath("genes.gtf"));
    TextWriter maf(setting.folder.filePath("apes.maf"));
    TextWriter vcf(setting.folder.filePath("sites.vcf"));
    maf.row("##maf version=1");
    vcf.row("##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO");
    Random random(3);
    const auto another = [](char base) { return base == 'A' ? 'G' : 'A'; };
    for (int chromosome = 0; chromosome < genome.size(); ++chromosome) {
        const std::string name = genome.name(chromosome).toStdString();
        fasta.row('>' + name);
        for (const Region& block : cutIntoPieces({genome.whole(chromosome)}, 5000)) {
            std::string bases(block.length(), 'A');
            std::ranges::generate(bases, [&] { return "ACGT"[random.bits() % 4]; });
            fasta.row(bases);
            for (Position i = 0; (i += 1 + Position(random.exponential(250))) < block.length();)
                vcf.row(name, block.start + i + 1, ".", std::string(1, bases[i]), std::string(1, another(bases[i])),
                        ".", "PASS", "AN=200;AC=" + std::to_string(1 + int(199 * std::pow(random.uniform(), 5))));
            maf.row("\na");
            for (const std::string species : {"ref.", "near.", "far."}) {
                maf.row("s", species + name, block.start, block.length(), "+", genome.length(chromosome), bases);
                for (Position i = 0; (i += 1 + Position(random.exponential(100))) < block.length();)
                    bases[i] = another(bases[i]);
            }
            const std::string id = name + '-' + std::to_string(block.start / 50'000);
            for (const char* part : {"exon", "CDS"})
                genes.row(name, "x", part, block.start + 1, block.start + 150, ".", "+", "0",
                          QString("gene_id \"%1\"; transcript_id \"%1.1\";").arg(id.c_str()).toStdString());
        }
    }
    for (TextWriter* file : {&fasta, &genes, &maf, &vcf})
        file->commit();
    const auto time = [&](const QString& what, const QStringList& files) {
        print("Importing " + what,
              runOurs(setting.folder, QStringList{"new", what + projectSuffix, "--chrom-sizes", "genome.sizes"} + files)
                  .text());
    };
    time("GTF", {"genes.gtf"});
    time("FASTA, with G+C", {"genome.fa"});
    time("VCF and MAF", {"--vcf", "sites.vcf", "--maf", "apes.maf", "--reference", "ref", "--outgroups", "near,far"});
}

}

void benchImport(const Setting& setting)
{
    std::vector<Chromosome> chromosomes;
    while (int(chromosomes.size()) < setting.size().chromosomes)
        chromosomes.push_back({"sim" + QString::number(chromosomes.size() + 1), setting.size().chromosomeLength});
    benchSignalImport(setting, Genome(chromosomes));
    benchSequenceImport(setting, Genome(chromosomes));
}

}
