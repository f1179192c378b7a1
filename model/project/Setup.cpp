#include "model/project/Setup.h"

#include "model/alignments/InsFile.h"
#include "model/alignments/PublishedFormat.h"
#include "model/core/Pipes.h"
#include "model/core/Text.h"
#include "model/formats/ChromosomeList.h"
#include "model/formats/Covdef.h"
#include "model/formats/MafReader.h"
#include "model/formats/Sheet.h"
#include "model/inputs/Vocabulary.h"
#include "model/project/ProjectFile.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace fitcanyon {
namespace {

std::vector<Chromosome> reachOfProject(const Project& project, const std::vector<Chromosome>& stated,
                                       const Progress& progress)
{
    QStringList files = project.genes;
    for (const Input& input : project.inputs)
        files << input.path;
    if (!project.covdef.isEmpty()) {
        const Covdef covdef = readCovdef(project.covdef);
        files << (covdef.annotationPath.isEmpty() ? covdef.cellFiles.front().path : covdef.annotationPath);
    }
    std::vector<Chromosome> known;
    const AlignmentInputs& alignments = project.alignments;
    if (QFileInfo(alignments.summaries).isDir())
        files << publishedFiles(alignments.summaries)
                     .filter(QRegularExpression(R"(/(block\.bedg|monoDB\.chroms)(\.\w+)?$)"));
    else if (!alignments.summaries.isEmpty())
        known = chromosomesInInsFile(alignments.summaries, progress.silent());
    known.insert(known.end(), stated.begin(), stated.end());
    return chromosomesReachedBy(files, known, progress);
}

/// The lengths that the population's VCFs state in their headers, and the alignments in their rows.
std::vector<Chromosome> statedByAlignments(const AlignmentInputs& alignments, const Progress& progress)
{
    std::vector<Chromosome> stated;
    for (const QString& vcf : alignments.vcfs)
        std::ranges::copy(chromosomesInVcfHeader(vcf), std::back_inserter(stated));
    for (const QString& maf : alignments.mafs)
        std::ranges::copy(chromosomesInMaf(maf, alignments.reference, progress.silent()), std::back_inserter(stated));
    return chromosomesReachedBy({}, stated, progress);
}

/// Nothing may pass a chromosome's end, and most chromosomes must be reached nearly to theirs.
bool fitsClosely(const std::vector<Chromosome>& reach, const Genome& genome)
{
    int matched = 0;
    int close = 0;
    for (const Chromosome& chromosome : reach) {
        const auto index = genome.find(chromosome.name);
        if (!index)
            continue;
        if (chromosome.length > genome.length(*index) + 1000)
            return false;
        ++matched;
        close += chromosome.length > 0.995 * genome.length(*index);
    }
    return close * 2 > matched;
}

}

void addInputs(Project& project, const std::vector<Input>& inputs)
{
    QHash<QString, QString> features;
    QHash<QString, QString> cellTypes;
    QSet<QStringList> seen;
    std::vector<Input> all = std::exchange(project.inputs, {});
    all.insert(all.end(), inputs.begin(), inputs.end());
    const auto firstSpelling = [](QHash<QString, QString>& known, const QString& name) {
        const QString key = name.normalized(QString::NormalizationForm_KC).toLower();
        return known[key] = known.value(key, name);
    };
    for (Input& input : all) {
        input.feature = firstSpelling(features, input.feature);
        input.cellType = firstSpelling(cellTypes, input.cellType);
    }
    for (auto input = all.rbegin(); input != all.rend(); ++input) {
        if (const QStringList key{input->feature, input->cellType, input->path}; !seen.contains(key)) {
            seen << key;
            project.inputs.push_back(*input);
        }
    }
    std::ranges::reverse(project.inputs);
}

void addOverlays(Project& project, const QStringList& paths)
{
    for (const QString& path : paths) {
        const QString stem = isNamelessPipe(path) ? "Piped track" : stemOf(path);
        QString name = stem;
        for (int copy = 2; std::ranges::count(project.overlays, name, &Overlay::name) > 0; ++copy)
            name = stem + ' ' + QString::number(copy);
        if (std::ranges::count(project.overlays, path, &Overlay::path) == 0)
            project.overlays.push_back({name, path});
    }
}

void removeFiles(Project& project, const QStringList& paths)
{
    project.forEachPath([&](QString& path) { path = paths.contains(path) ? QString() : path; });
    std::erase_if(project.inputs, [](const Input& input) { return input.path.isEmpty(); });
    std::erase_if(project.overlays, [](const Overlay& overlay) { return overlay.path.isEmpty(); });
    for (QStringList* list : {&project.genes, &project.sequences, &project.alignments.vcfs, &project.alignments.mafs})
        list->removeAll(QString());
}

void exportSheet(const Project& project, const QString& path)
{
    refuseToOverwriteInput(project, path);
    std::vector<SheetRow> rows;
    for (const Input& input : project.inputs) {
        const CellType cellType = project.cellType(input.cellType);
        rows.push_back({input.feature, input.cellType, input.path, toJson(input.kind).toString(), cellType.group,
                        cellType.label, cellType.color});
        rows.back().valueColumn = input.columns.value;
        rows.back().base = input.columns.base ? QString::number(*input.columns.base) : QString();
        rows.back().scale = input.columns.scale == 1 ? QString() : QString::number(input.columns.scale);
    }
    writeSheet(path, rows, project.simulated);
}

void setGenome(Project& project, const QString& assemblyOrPath, const Progress& progress)
{
    const auto builtIn = QFileInfo::exists(assemblyOrPath) ? std::nullopt : Genome::builtIn(assemblyOrPath);
    const auto chromosomes = builtIn ? builtIn->chromosomes() : readChromosomeList(assemblyOrPath, progress);
    try {
        project.chromosomes = Genome(chromosomes).chromosomes();
    } catch (const Error& error) {
        throw Error(assemblyOrPath, error.message());
    }
    project.exactLengths = true;
}

QString inferGenome(Project& project, const Progress& progress)
{
    if ((!project.chromosomes.empty() && project.exactLengths) || project.paths().isEmpty())
        return {};
    if (!project.sequences.isEmpty()) {
        std::vector<Chromosome> chromosomes;
        for (const QString& path : project.sequences)
            std::ranges::copy(readChromosomeList(QFileInfo::exists(path + ".fai") ? path + ".fai" : path, progress),
                              std::back_inserter(chromosomes));
        project.chromosomes = Genome(chromosomes).chromosomes();
        project.exactLengths = true;
        return "The chromosomes' lengths come from the sequence.";
    }
    const std::vector<Chromosome> stated = statedByAlignments(project.alignments, progress);
    std::vector<Chromosome> reach = reachOfProject(project, stated, progress);
    const Genome statedGenome(stated);
    for (Chromosome& chromosome : reach) {
        if (const auto index = statedGenome.find(chromosome.name))
            chromosome.length = statedGenome.length(*index);
    }
    QStringList fitting = Genome::builtInNames();
    fitting.removeIf(
        [&](const QString& name) { return !fitsClosely(reach, Genome::builtIn(name).value_or(Genome())); });
    if (fitting.size() == 1) {
        setGenome(project, fitting.front(), progress);
        return "The files fit " + fitting.front() + " and no other built-in assembly, so that is the project's genome.";
    }
    project.chromosomes = Genome(reach).chromosomes();
    project.exactLengths = false;
    if (!stated.empty())
        return "No genome was given, so the lengths are those in the VCF's header and the MAF, or else as far as the "
               "files reach.";
    return "No genome was given, so each chromosome ends where the files do.";
}

}
