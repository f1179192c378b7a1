#include "model/project/Setup.h"

#include "model/alignments/InsFile.h"
#include "model/alignments/Phylogeny.h"
#include "model/alignments/PublishedFormat.h"
#include "model/core/Limits.h"
#include "model/core/Text.h"
#include "model/formats/BedReader.h"
#include "model/formats/ChromosomeList.h"
#include "model/formats/Covdef.h"
#include "model/formats/FileFormat.h"
#include "model/formats/MafReader.h"
#include "model/formats/Sheet.h"
#include "model/project/ProjectFile.h"
#include "model/project/Proposal.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace fitcanyon {
namespace {

InputKind kindNamedInSheet(const QString& sheet, const SheetRow& row)
{
    static const QHash<QString, QString> synonyms{{"peak", "presence"},      {"peaks", "presence"},
                                                  {"state", "states"},       {"conservationscore", "conservation"},
                                                  {"score", "conservation"}, {"motifs", "motif"}};
    const QString name = looseName(row.kind);
    const auto index = enumNames(InputKind()).indexOf(synonyms.value(name, name));
    if (index < 0)
        throw Error(sheet, row.line,
                    "expected a kind (" + enumNames(InputKind()).join(", ") + "), but found " + inQuotes(row.kind));
    return InputKind(index);
}

void collectFiles(const QString& path, QStringList& files, QSet<QString>& seen)
{
    const QFileInfo info(path);
    if (info.exists() && seen.contains(info.canonicalFilePath()))
        return;
    seen << info.canonicalFilePath();
    if (!info.isDir() || isPublishedFolder(path))
        return files.append(QDir::cleanPath(info.absoluteFilePath()));
    static const QRegularExpression notData(
        R"(\.(tbi|csi|gzi|bai|md5|md|log|fitcanyon|fitcanyon-cache)$|^README|^covs\.bedg)",
        QRegularExpression::CaseInsensitiveOption);
    for (const QFileInfo& entry : QDir(path).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
        if (!notData.match(entry.fileName()).hasMatch())
            collectFiles(entry.filePath(), files, seen);
    }
}

/// A population's VCF has allele counts; one without is a list of variants to look at.
bool hasAlleleCounts(const QString& path)
{
    RowReader row(path, {});
    static const QRegularExpression counts("(^|;)A[CF]=");
    return row.next() && (row.size() > 10 || counts.match(toText(row[7])).hasMatch());
}

void addBedFile(Project& project, const QString& path, QStringList& featureFiles)
{
    ImportReport ignored;
    BedRows bed(path, ignored, {});
    const RowReader& row = bed.row();
    if (!bed.next())
        throw Error(path, "this file has no rows");
    if (row.size() == 12 && (row[5] == "+" || row[5] == "-"))
        project.genes << path;
    else if (row.size() == 5
             && (row[4].starts_with("gneg") || row[4].starts_with("gpos") || row[4] == "gvar" || row[4] == "acen"))
        addOverlays(project, {path});
    else
        featureFiles << path;
}

void addMaf(AlignmentInputs& alignments, const QString& path)
{
    alignments.mafs << path;
    if (!alignments.reference.isEmpty())
        return;
    // A MAF lists the reference first and, as a rule, the others by distance.
    const QStringList species = speciesInMaf(path);
    alignments.reference = species.value(0);
    alignments.outgroups = species.mid(1, 3);
}

void addOneFile(Project& project, const QString& path, QStringList& featureFiles, const Progress& progress)
{
    const FileFormat format = QFileInfo(path).isDir() ? FileFormat::Ins : formatOf(path);
    switch (format) {
    case FileFormat::Bed:
        return addBedFile(project, path, featureFiles);
    case FileFormat::Gff:
    case FileFormat::GenePred:
        return project.genes.append(path);
    case FileFormat::Fasta:
    case FileFormat::TwoBit:
        return project.sequences.append(path);
    case FileFormat::Vcf:
    case FileFormat::Bcf:
        if (format == FileFormat::Vcf && !hasAlleleCounts(path))
            return addOverlays(project, {path});
        return project.alignments.vcfs.append(path);
    case FileFormat::Maf:
        return addMaf(project.alignments, path);
    case FileFormat::Ins:
        project.alignments.summaries = path;
        return;
    case FileFormat::Sheet:
        return addSheet(project, path);
    case FileFormat::Covdef:
        readCovdef(path);
        project.covdef = path;
        project.covdefCellTypes.reset();
        return;
    case FileFormat::ChromSizes:
        return setGenome(project, path, progress);
    default:
        featureFiles << path;
    }
}

std::vector<Chromosome> reachOfProject(const Project& project, const Progress& progress)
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
    for (const QString& maf : alignments.mafs)
        std::ranges::copy(chromosomesInMaf(maf, alignments.reference, progress.silent()), std::back_inserter(known));
    return chromosomesReachedBy(files, known, progress);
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
        QString name = stemOf(path);
        for (int copy = 2; std::ranges::count(project.overlays, name, &Overlay::name) > 0; ++copy)
            name = stemOf(path) + ' ' + QString::number(copy);
        if (std::ranges::count(project.overlays, path, &Overlay::path) == 0)
            project.overlays.push_back({name, path});
    }
}

bool canBeOverlay(const QString& path)
{
    Project trial;
    QStringList featureFiles;
    try {
        const FileFormat format = formatOf(path);
        if (format == FileFormat::Bed)
            addBedFile(trial, path, featureFiles);
        return trial.genes.isEmpty()
            && QList{FileFormat::Bed,    FileFormat::Wig, FileFormat::BigWig,
                     FileFormat::BigBed, FileFormat::Vcf, FileFormat::Bcf}
                   .contains(format);
    } catch (const Error&) {
        return false;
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

void addSheet(Project& project, const QString& path)
{
    const std::vector<SheetRow> rows = readSheet(path);
    // One kind for each feature: the one stated, or else what its first file with any rows suggests.
    QHash<QString, InputKind> kinds;
    for (const SheetRow& row : rows) {
        if (!row.kind.isEmpty())
            kinds[row.feature.toLower()] = kindNamedInSheet(path, row);
    }
    std::vector<Input> inputs;
    for (const SheetRow& row : rows) {
        if (kinds.size() > limits::features)
            throw Error(path, row.line, "a project can have at most " + countOf(limits::features, "feature"));
        if (!kinds.contains(row.feature.toLower()) && QFileInfo(row.path).size() > 0)
            kinds[row.feature.toLower()] = proposeKind(row.path, row.feature);
    }
    for (const SheetRow& row : rows)
        inputs.push_back({row.feature, row.cellType, row.path,
                          row.kind.isEmpty() ? kinds.value(row.feature.toLower()) : kindNamedInSheet(path, row)});
    addInputs(project, inputs);

    for (const SheetRow& row : rows) {
        if (row.cellType.isEmpty() || (row.label + row.group + row.color).isEmpty())
            continue;
        const auto input = std::ranges::find_if(project.inputs, [&](const Input& one) {
            return one.cellType.compare(row.cellType, Qt::CaseInsensitive) == 0;
        });
        CellType cellType = project.cellType(input->cellType);
        for (const auto& [to, from] : {std::pair(&cellType.label, row.label), std::pair(&cellType.group, row.group),
                                       std::pair(&cellType.color, row.color)})
            *to = from.isEmpty() ? *to : from;
        project.setCellType(cellType);
    }
}

void exportSheet(const Project& project, const QString& path)
{
    refuseToOverwriteInput(project, path);
    std::vector<SheetRow> rows;
    for (const Input& input : project.inputs) {
        const CellType cellType = project.cellType(input.cellType);
        rows.push_back({input.feature, input.cellType, input.path, toJson(input.kind).toString(), cellType.group,
                        cellType.label, cellType.color});
    }
    writeSheet(path, rows, project.simulated);
}

QStringList addFilesAndFolders(Project& project, const QStringList& paths, const Progress& progress)
{
    QStringList files;
    QSet<QString> seen;
    for (const QString& path : paths)
        collectFiles(path, files, seen);
    QStringList problems;
    QStringList featureFiles;
    for (qsizetype i = 0; i < files.size(); ++i) {
        progress.report(double(i) / double(files.size()));
        try {
            if (!project.paths().contains(files[i]))
                addOneFile(project, files[i], featureFiles, progress.silent());
        } catch (const Error& error) {
            problems << error.message();
        }
    }
    // A sheet among the files knows better than their names do.
    const QStringList known = project.paths();
    featureFiles.removeIf([&](const QString& path) {
        try {
            return known.contains(path) || (proposeKind(path, {}), false);
        } catch (const Error& error) {
            problems << error.message();
            return true;
        }
    });
    addInputs(project, proposeInputs(featureFiles));
    return problems;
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
    const std::vector<Chromosome> reach = reachOfProject(project, progress);
    QStringList fitting = Genome::builtInNames();
    fitting.removeIf(
        [&](const QString& name) { return !fitsClosely(reach, Genome::builtIn(name).value_or(Genome())); });
    if (fitting.size() == 1) {
        setGenome(project, fitting.front(), progress);
        return "The files fit " + fitting.front() + " and no other built-in assembly, so that is the project's genome.";
    }
    project.chromosomes = Genome(reach).chromosomes();
    project.exactLengths = false;
    return "No genome was given, so each chromosome ends where the files do.";
}

}
