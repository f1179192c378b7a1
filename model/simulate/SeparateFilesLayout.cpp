#include "model/simulate/Layouts.h"

#include "model/formats/TextWriter.h"

#include <QDir>

namespace fitcanyon {
namespace {

constexpr std::array simulatedMarks{"H3K4me3", "H3K27ac", "H3K4me1", "H3K36me3"};

double rounded(double value)
{
    return std::round(value * 100) / 100;
}

void putOnGeneStrand(std::string& bases, const Transcript& gene, Position position, char base)
{
    bases[position] = gene.reverse ? "TGCA"[std::string_view("ACGT").find(base)] : base;
}

/// Random bases, with open reading frames and GT-AG introns.
std::string simulateSequence(const Landscape& landscape, Random& random)
{
    std::string bases(landscape.length, 'N');
    for (Position i = 0; i < landscape.length; ++i)
        bases[i] = (random.below(10) < 2 + landscape.melting[i] ? "GC" : "AT")[random.bits() & 1];
    for (const Transcript& gene : landscape.genes) {
        std::vector<Position> coding;
        for (const Span& part : gene.codingExons()) {
            for (Position position = part.start; position < part.end; ++position)
                coding.push_back(position);
        }
        if (gene.reverse)
            std::ranges::reverse(coding);
        std::string frame = "ATG";
        while (frame.size() + 3 < coding.size()) {
            const std::string codon{"ACGT"[random.below(4)], "ACGT"[random.below(4)], "ACGT"[random.below(4)]};
            frame += codon == "TAA" || codon == "TAG" || codon == "TGA" ? "" : codon;
        }
        frame += "TAA";
        for (size_t i = 0; i < coding.size(); ++i)
            putOnGeneStrand(bases, gene, coding[i], frame[i]);
        for (size_t i = 1; i < gene.exons.size(); ++i) {
            std::copy_n(gene.reverse ? "CT" : "GT", 2, &bases[gene.exons[i - 1].end]);
            std::copy_n(gene.reverse ? "AC" : "AG", 2, &bases[gene.exons[i].start - 2]);
        }
    }
    return bases;
}

class SeparateFilesLayout : public Layout {
public:
    explicit SeparateFilesLayout(Project& project)
        : m_root(QFileInfo(project.path).dir()), m_cellTypes(project.cellTypes)
    {
        makeFolder(m_root.filePath("features"));
        const auto add = [&](const QString& feature, const QString& cellType, InputKind kind) {
            project.inputs.push_back({feature, cellType, pathOf(feature, cellType), kind});
        };
        add("MeltMap", {}, InputKind::Signal);
        add("TFBS", {}, InputKind::Motif);
        add("smRNA", {}, InputKind::Signal);
        for (const CellType& cellType : project.cellTypes) {
            add("RNA-seq", cellType.name, InputKind::Signal);
            add("DNase-seq", cellType.name, InputKind::Signal);
            add("ChromHMM", cellType.name, InputKind::States);
            add("WGBS", cellType.name, InputKind::Presence);
            for (const char* mark : simulatedMarks)
                add(mark, cellType.name, InputKind::Presence);
        }
        add("phyloP", {}, InputKind::Conservation);
        add("GERP", {}, InputKind::Conservation);
        project.features = {{"MeltMap", false}, {"smRNA", {}, true}};
        project.tree.choice.features = {"CDS",     "Splice",    "MeltMap",  "TFBS", "smRNA",
                                        "RNA-seq", "DNase-seq", "ChromHMM", "WGBS"};
        project.genes = {m_root.filePath("genes.bed")};
        project.sequences = {m_root.filePath("sequence.fa")};
        project.overlays = {{"Simulated variants", m_root.filePath("variants.vcf")}};
        writeFile(project.overlays[0].path,
                  "##fileformat=VCFv4.2\n##source=FitCanyon, SIMULATED data\n"
                  "##INFO=<ID=CLNSIG,Number=.,Type=String,Description=\"Invented "
                  "significance\">\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n");
    }

    void writeShared(const std::string& chromosome, const Landscape& landscape, Random& random,
                     const Progress& progress) override
    {
        writeGenes(chromosome, landscape);
        writeAnnotations(chromosome, landscape, random);
        for (const auto& [name, scale] : {std::pair("phyloP", 1.0), std::pair("GERP", 1.8)}) {
            progress.check();
            TextWriter file(pathOf(name, {}), OutputFile::Append);
            for (const Region& piece : cutIntoPieces({{0, 0, landscape.length}}, 50)) {
                const double rho = landscape.rhoPercent[(piece.start + piece.end) / 2] / 100.0;
                file.row(chromosome, piece.start, piece.end, rounded(scale * random.normal(3 * rho, 0.6 + rho)));
            }
            file.commit();
        }
        progress.check();
        const std::string bases = simulateSequence(landscape, random);
        TextWriter sequence(m_root.filePath("sequence.fa"), OutputFile::Append);
        sequence.row(">" + chromosome + " SIMULATED");
        for (size_t start = 0; start < bases.size(); start += 100)
            sequence.row(std::string_view(bases).substr(start, 100));
        sequence.commit();
        writeVariants(chromosome, landscape, bases, random);
    }

    void writeCellType(const std::string& chromosome, int cellType, const std::vector<EpigenomeRun>& runs,
                       Random& random) override
    {
        const auto write = [&](const char* feature, auto valueOf, auto writeRow) {
            TextWriter file(pathOf(feature, m_cellTypes[cellType].name), OutputFile::Append);
            forEachRunOf(runs, valueOf,
                         [&](Position start, Position end, auto value) { writeRow(file, start, end, value); });
            file.commit();
        };
        const auto asSignal = [&](TextWriter& file, Position start, Position end, int level) {
            file.row(chromosome, start, end, level == 0 ? 0 : rounded(std::pow(4, level - 1 + random.uniform())));
        };
        const auto asPeak = [&](TextWriter& file, Position start, Position end, bool isPresent) {
            if (isPresent)
                file.row(chromosome, start, end);
        };
        write("RNA-seq", std::mem_fn(&EpigenomeRun::rna), asSignal);
        write("DNase-seq", std::mem_fn(&EpigenomeRun::dnase), asSignal);
        write("WGBS", std::mem_fn(&EpigenomeRun::hypomethylated), asPeak);
        write("ChromHMM", std::mem_fn(&EpigenomeRun::state),
              [&](TextWriter& file, Position start, Position end, int state) {
                  file.row(chromosome, start, end, simulatedStateNames()[state]);
              });
        for (size_t mark = 0; mark < simulatedMarks.size(); ++mark)
            write(simulatedMarks[mark], [&](const EpigenomeRun& run) { return run.marks[mark]; }, asPeak);
    }

private:
    QString pathOf(const QString& feature, const QString& cellType) const
    {
        return m_root.filePath("features/" + (cellType.isEmpty() ? "simulated" : cellType) + '.' + feature + ".bed");
    }

    void writeGenes(const std::string& chromosome, const Landscape& landscape) const
    {
        TextWriter file(m_root.filePath("genes.bed"), OutputFile::Append);
        for (const Transcript& gene : landscape.genes) {
            std::string sizes;
            std::string offsets;
            for (const Span& exon : gene.exons) {
                sizes += std::to_string(exon.length()) + ',';
                offsets += std::to_string(exon.start - gene.region.start) + ',';
            }
            file.row(chromosome, gene.region.start, gene.region.end, gene.gene.toStdString(), 0,
                     gene.reverse ? "-" : "+", gene.coding.start, gene.coding.end, 0, gene.exons.size(), sizes,
                     offsets);
        }
        file.commit();
    }

    void writeAnnotations(const std::string& chromosome, const Landscape& landscape, Random& random) const
    {
        TextWriter melting(pathOf("MeltMap", {}), OutputFile::Append);
        forEachRunOfBases(
            landscape.length, [&](Position i) { return landscape.melting[i]; },
            [&](Position start, Position end, int level) {
                melting.row(chromosome, start, end, 60 + 6 * level + random.below(6));
            });
        melting.commit();
        TextWriter smallRna(pathOf("smRNA", {}), OutputFile::Append);
        forEachRunOfBases(
            landscape.length, [&](Position i) { return landscape.smallRna[i]; },
            [&](Position start, Position end, int level) {
                if (level > 0)
                    smallRna.row(chromosome, start, end, std::pow(10, level - 1) * random.between(1, 9));
            });
        smallRna.commit();
        TextWriter motifs(pathOf("TFBS", {}), OutputFile::Append);
        for (const Span& site : landscape.motifs) {
            std::string bits;
            for (Position position = site.start; position < site.end; ++position)
                bits += std::array{"0,", "0.5,", "1.2,", "1.9,"}[landscape.binding[position]];
            motifs.row(chromosome, site.start, site.end, "motif", 0, "+", bits);
        }
        motifs.commit();
    }

    void writeVariants(const std::string& chromosome, const Landscape& landscape, const std::string& bases,
                       Random& random) const
    {
        TextWriter file(m_root.filePath("variants.vcf"), OutputFile::Append);
        for (Position position = 0; (position += 1 + Position(random.exponential(300))) < landscape.length;) {
            const double rho = landscape.rhoPercent[position] / 100.0;
            const bool isHarmful = random.chance(rho * rho);
            if (!isHarmful && !random.chance(0.02))
                continue;
            file.row(chromosome, position + 1, "simvar-" + chromosome + '-' + std::to_string(position + 1),
                     std::string(1, bases[position]), bases[position] == 'A' ? "G" : "A", ".", ".",
                     random.chance(0.15) ? "CLNSIG=Uncertain_significance"
                         : isHarmful     ? "CLNSIG=Pathogenic"
                                         : "CLNSIG=Benign");
        }
        file.commit();
    }

    QDir m_root;
    std::vector<CellType> m_cellTypes;
};

}

std::unique_ptr<Layout> separateFilesLayout(Project& project)
{
    return std::make_unique<SeparateFilesLayout>(project);
}

}
