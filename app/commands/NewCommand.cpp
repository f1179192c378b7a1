#include "app/commands/AlignmentOptions.h"

#include "model/core/Interrupt.h"
#include "model/core/Pipes.h"
#include "model/core/Text.h"
#include "model/explore/Overlays.h"
#include "model/inputs/KeptPipes.h"
#include "model/inputs/NamedAssembly.h"
#include "model/inputs/ProjectFiles.h"
#include "model/inputs/Reading.h"
#include "model/project/Design.h"
#include "model/project/Fetching.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"
#include "model/project/Transaction.h"
#include "model/remote/DownloadCache.h"

#include <QDir>

namespace fitcanyon {
namespace {

/// They overrule what is recognised of the files that are given without an option.
QList<QCommandLineOption> readingOptions()
{
    return {{"role", "What the files are for: " + enumNames(InputRole()).join(", ") + ".", "ROLE"},
            {"feature", "The feature that the files hold.", "NAME"},
            {"cell-type", "Their cell type; \"\" if all share them.", "NAME"},
            {"kind", "Their kind: " + enumNames(InputKind()).join(", ") + ".", "KIND"},
            {"value-column", "The column of their values or states: a number from 1, or a heading.", "COLUMN"},
            {"base", "0 if their starts count from 0, as in BED; 1 if from 1, with the end included.", "0|1"},
            {"scale", "Multiply their values by this.", "N"}};
}

QList<QCommandLineOption> inputOptions()
{
    const QList<QCommandLineOption> files{
        {"sheet", "A table of feature, cell_type and path. May be repeated.", "FILE"},
        {"covdef", "The published program's feature definition file.", "FILE"},
        {"genes", "BED12, GTF, GFF3, genePred or refFlat. Adds the features CDS and Splice.", "FILE"},
        {"chrom-sizes", "A sizes file, FASTA index or bigWig, or one of " + Genome::builtInNames().join(", ") + ".",
         "FILE"},
        {"sequence", "FASTA or 2bit. Adds the feature G+C.", "FILE"},
        {"track", "Regions, variants or a signal to show beside the scores. May be repeated.", "FILE"}};
    return files + alignmentOptions() + readingOptions();
}

Statement statementOf(const Invocation& call)
{
    Statement stated;
    for (const QCommandLineOption& option : readingOptions()) {
        const QString name = option.names().front();
        if (!call.has(name))
            continue;
        if (call.argumentsFrom(1).isEmpty())
            throw Error("--" + name + " describes the files that are given without an option, but there are none.");
        const QString value = name == "cell-type" ? call.text(name) : call.required(name);
        try {
            stated.set(name, value);
        } catch (const Error& error) {
            throw Error("--" + name, error.message());
        }
    }
    return stated;
}

QStringList masksOf(const Project& project)
{
    return {project.alignments.callableMask, project.alignments.excluded, project.alignments.neutralRegions};
}

/// A track has no setting that could say which.
void refuseOpenValueColumn(const OverlayData& track)
{
    if (track.signal && recognise(track.path, {}, {}).layout.isValueOpen)
        throw Error(track.name,
                    "several columns could hold this track's values. Keep one of them, or add the file as a feature, "
                    "with --value-column in place of --track");
}

/// Of the files that are new to the project or read in a new way, with what was read from each. Throws if one has no
/// rows.
QStringList describeNewFiles(const Project& before, const Project& project, const Dataset& data,
                             const Progress& progress)
{
    QHash<QString, ImportReport> reports;
    for (const ImportReport& report : data.reports)
        reports[report.path] = report;
    for (const QString& mask : masksOf(project)) {
        if (!masksOf(before).contains(mask))
            reports.value(mask).requireRows();
    }
    const std::vector<ProjectFileUse> known = filesOfProject(before);
    const auto isShorter = [](const QString& left, const QString& right) { return left.size() < right.size(); };
    QStringList lines;
    for (const ProjectFileUse& file : filesOfProject(project)) {
        if (std::ranges::any_of(known, [&](const ProjectFileUse& old) {
                return old.path == file.path && old.role == file.role && (!file.input || *old.input == *file.input);
            }))
            continue;
        ImportReport report = reports.value(file.path);
        if (file.role == InputRole::Track) {
            const auto track = OverlayData::load(*std::ranges::find(project.overlays, file.path, &Overlay::path), data,
                                                 progress.silent());
            if (!track->problem.isEmpty())
                throw Error(track->problem);
            refuseOpenValueColumn(*track);
            report = track->items.report;
        }
        report.requireRows();
        QStringList parts{file.describe(), report.describeReading(),
                          report.firstRows.isEmpty() ? QString() : "first " + report.firstRows.front()};
        parts << (file.role == InputRole::Track ? report.describeNotes() : QStringList());
        parts.removeAll(QString());
        lines << std::min(QDir::current().relativeFilePath(file.path), file.path, isShorter) + ": " + parts.join("; ");
    }
    return lines;
}

void reportImport(const Project& project, const Dataset& data, const Invocation& call)
{
    for (const ImportReport& report : data.reports) {
        if (!report.notes.empty() || report.rows == 0)
            call.note(
                QFileInfo(report.path).fileName() + ": "
                + (QStringList{countOf(double(report.rows), "row") + " read"} + report.describeNotes()).join("; "));
    }
    for (const QString& remark : data.alignments ? data.alignments->quality().remarks : QStringList())
        call.note(remark);
    QString text = QFileInfo(project.path).fileName() + " has " + countOf(double(data.features.size()), "feature")
        + " and " + countOf(double(data.cellTypes.size()), "cell type") + " on "
        + countOf(data.genome.size(), "chromosome") + ".\n";
    for (const auto& [model, design] : {std::pair(ScoreModel::FitCons, treeDesign(data, project.tree.choice)),
                                        std::pair(ScoreModel::Canyon, canyonDesign(data, project.canyon))})
        text += design.describe(modelName(model), data) + '\n';
    call.print(text);
}

/// Every file is read before the project is saved, so a bad one changes nothing.
void addAndSave(Project project, const Invocation& call, const std::function<void(const Project&)>& save)
{
    requireWritable(project);
    const Project before = project;
    const Statement stated = statementOf(call);
    for (const QString& path : call.argumentsFrom(1)) {
        if (!isPipe(path) && !isAddress(path) && !QFileInfo::exists(path))
            throw Error(path, "this file is missing");
    }
    if (call.has("chrom-sizes"))
        setGenome(project, call.text("chrom-sizes"), call.progress());
    for (const QString& sheet : call.paths("sheet"))
        addSheet(project, sheet);
    if (call.has("covdef")) {
        project.covdef = call.path("covdef");
        project.covdefCellTypes.reset();
    }
    (project.genes += call.paths("genes")).removeDuplicates();
    (project.sequences += call.paths("sequence")).removeDuplicates();
    addOverlays(project, call.paths("track"));
    applyAlignmentOptions(project.alignments, call);
    requireDownloads(project);
    for (const QString& missing : missingFiles(project)) {
        if (addressOfPath(missing).isEmpty() && !isPipe(missing))
            throw Error(missing, "this file is missing");
    }
    const Intake intake = addFilesAndFolders(project, call.argumentsFrom(1), call.progress(), stated);
    intake.requireComplete();
    for (const QString& reason : intake.leftOut)
        call.note("Left out: " + reason);
    KeptPipes pipes(project);
    if (const QString inferred = inferGenome(project, call.progress()); !inferred.isEmpty())
        call.note(inferred + " State it with --chrom-sizes.");
    AssemblyCheck assembly(project);
    const QStringList known = before.paths();
    for (const QString& path : project.paths()) {
        if (!known.contains(path))
            assembly.require(path);
    }

    const auto data = Dataset::load(project, call.progress());
    const QStringList readings = describeNewFiles(before, project, *data, call.progress());
    save(project);
    pipes.markSaved();
    for (const QString& line : readings)
        call.note(line);
    reportImport(project, *data, call);
}

}

Command newCommand()
{
    return {"new",
            "Makes a project from files. Those given without an option are recognised by name and content.",
            {"PROJECT", "[FILE|FOLDER]..."},
            inputOptions() << QCommandLineOption("force", "Replace an existing project."),
            [](const Invocation& call) {
                const Project project{canonicalProjectPath(call.argument(0))};
                if (QFileInfo::exists(project.path) && !(call.has("force") && project.path.endsWith(projectSuffix)))
                    throw Error(
                        project.path,
                        "this file exists. Use \"fitcanyon add\" to extend a project, or --force to replace one");
                UnfinishedFolder cache(QFileInfo::exists(project.cacheFolder()) ? QString() : project.cacheFolder());
                addAndSave(project, call, call.has("force") ? saveProjectOver : saveNewProject);
                cache.keep();
            }};
}

Command addCommand()
{
    return {"add",
            "Adds files to a project. Only they are read, and the existing fits can score them.",
            {"PROJECT", "[FILE|FOLDER]..."},
            inputOptions(),
            [](const Invocation& call) {
                const Project before = loadProject(call.argument(0));
                addAndSave(before, call, [&](const Project& after) { call.save(before, after); });
            }};
}

}
