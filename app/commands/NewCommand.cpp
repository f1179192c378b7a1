#include "app/commands/AlignmentOptions.h"

#include "model/core/Text.h"
#include "model/project/Design.h"
#include "model/project/Fetching.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"
#include "model/project/Transaction.h"
#include "model/remote/DownloadCache.h"

#include <QDir>

namespace fitcanyon {
namespace {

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
    return files + alignmentOptions();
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
    for (const QString& path : call.argumentsFrom(1)) {
        if (path != "-" && !isAddress(path) && !QFileInfo::exists(path))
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
        if (addressOfPath(missing).isEmpty())
            throw Error(missing, "this file is missing");
    }
    for (const QString& problem : addFilesAndFolders(project, call.argumentsFrom(1), call.progress()))
        call.note("Left out: " + problem);
    if (const QString inferred = inferGenome(project, call.progress()); !inferred.isEmpty())
        call.note(inferred + " State it with --chrom-sizes.");

    const auto data = Dataset::load(project, call.progress());
    save(project);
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
                const bool hadCache = QFileInfo::exists(project.cacheFolder());
                try {
                    addAndSave(project, call, call.has("force") ? saveProjectOver : saveNewProject);
                } catch (...) {
                    if (!hadCache)
                        QDir(project.cacheFolder()).removeRecursively();
                    throw;
                }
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
