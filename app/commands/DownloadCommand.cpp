#include "app/commands/Command.h"
#include "model/core/Text.h"
#include "model/project/Catalogue.h"
#include "model/project/ProjectFile.h"
#include "model/project/Transaction.h"
#include "model/remote/DownloadCache.h"

#include <QDir>

namespace fitcanyon {
namespace {

QList<QCommandLineOption> fetchingOptions()
{
    return {{"whole", "Download bigWigs of conservation too, in place of reading them remotely."},
            {"local",
             "Your own copy of a file, or a folder of copies, to use in place of its address. May be repeated.",
             "PATH"},
            {"size", "Only ask the servers how large the download is."}};
}

/// Returns whether the project is complete, and so worth saving.
bool fetchFor(Project& project, const Invocation& call)
{
    if (call.has("size")) {
        call.print(askForSizes(missingDownloads(project, call.has("whole")), call.progress()) + '\n');
        return false;
    }
    if (call.has("local"))
        useLocalCopies(project, missingDownloads(project, true), call.paths("local"), call.progress());
    const std::vector<WantedFile> missing = missingDownloads(project, call.has("whole"));
    if (!missing.empty())
        call.note("Getting " + describeDownloads(missing) + ".");
    QStringList problems;
    for (const FailedDownload& failure : fetchFiles(missing, call.progress()))
        problems << failure.problem;
    if (!problems.isEmpty())
        throw Error(problems.join('\n')
                    + "\nRun this again to go on from here, or give copies of your own with --local.");
    lookIntoArchives(project);
    return true;
}

void runPublic(const Invocation& call)
{
    QStringList names;
    for (const Recipe& recipe : publicRecipes())
        names << recipe.name;
    const Recipe& recipe = publicRecipes()[call.choice("recipe", names)];
    QStringList cellTypes = call.has("cell-types") ? call.list("cell-types") : recipe.suggested;
    if (cellTypes == QStringList{"all"}) {
        cellTypes.clear();
        for (const CellType& cellType : recipe.cellTypes())
            cellTypes << cellType.name;
    }
    Project project = recipe.project(canonicalProjectPath(call.argument(0)), cellTypes);
    if (!QFileInfo(project.path).dir().exists())
        throw Error(QFileInfo(project.path).path(), "there is no such folder");
    if (QFileInfo::exists(project.path))
        throw Error(project.path, "this file exists. Choose another name");
    if (!fetchFor(project, call))
        return;
    saveNewProject(project);
    const QString next = recipe.fitsTree ? "tree" : "canyon";
    call.print("Saved " + QFileInfo(project.path).fileName() + "."
               + (recipe.fitsTree || recipe.fitsCanyon ? " Fit it with \"fitcanyon " + next + "\"." : QString())
               + '\n');
}

void runDownload(const Invocation& call)
{
    if (!call.argument(0).isEmpty() && !call.has("clear")) {
        const Project before = loadProject(call.argument(0));
        if (Project project = before; fetchFor(project, call))
            call.save(before, project);
        return;
    }
    if (!call.argument(0).isEmpty())
        throw Error("--clear removes the downloads of all projects, so it takes no project.");
    call.refuseOthers(fetchingOptions(), {}, "Without a project, \"download\"");
    call.note("The downloads are in " + QDir::toNativeSeparators(downloadsFolder()));
    for (const CachedDownload& one : cachedDownloads()) {
        if (call.has("clear"))
            removeDownload(one.path);
        call.print(addressOfPath(one.path) + '\t' + (call.has("clear") ? "removed" : one.describeState()) + '\t'
                   + formatBytes(one.bytes) + '\n');
    }
}

}

Command publicCommand()
{
    QString recipes = "Recipes:\n";
    for (const Recipe& recipe : publicRecipes())
        recipes += "  " + recipe.name.leftJustified(9) + recipe.title + '\n';
    const QList<QCommandLineOption> options{
        {"recipe", "One of those below.", "NAME", publicRecipes().front().name},
        {"cell-types", "Roadmap's IDs or ENCODE's names, or \"all\". Without it, a few.", "A,B"}};
    return {"public",    "Makes a project of public human data (hg19), and downloads it.",
            {"PROJECT"}, options + fetchingOptions(),
            runPublic,   recipes};
}

Command downloadCommand()
{
    return {"download",
            "Gets the files that a project names by address. Without a project, lists all downloads.",
            {"[PROJECT]"},
            fetchingOptions() << QCommandLineOption("clear", "Remove all downloads."),
            runDownload};
}

}
