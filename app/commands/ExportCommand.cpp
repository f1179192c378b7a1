#include "app/commands/Command.h"

#include "model/alignments/PublishedFormat.h"
#include "model/export/ModelFile.h"
#include "model/export/TrackExport.h"
#include "model/export/TreeExport.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"

namespace fitcanyon {
namespace {

void runExport(const Invocation& call)
{
    call.required("o");
    const Workspace workspace = call.open();
    const QString output = call.output(workspace.project);
    const Dataset& data = *workspace.data;
    const std::map<QString, std::function<void()>> writers{
        {"classes",
         [&] {
             writeClasses(output, workspace, call.text("cell-type"),
                          call.has("locus") ? Regions{data.findLocus(call.text("locus"))} : workspace.regionsWithData(),
                          call.progress());
         }},
        {"hub", [&] { writeTrackHub(output, workspace, call.progress().part(0, 1, "Writing bigWigs")); }},
        {"tree", [&] { writeTree(output, workspace); }},
        {"model", [&] { saveModels(workspace.project, output); }},
        {"summaries",
         [&] {
             exportPublishedFormat(output, data.genome, data.requireAlignments(),
                                   call.progress().part(0, 1, "Writing summaries"));
         }},
        {"sheet", [&] { exportSheet(workspace.project, output); }}};
    if (!writers.contains(call.argument(1)))
        throw Error("Expected classes, hub, tree, model, summaries or sheet, not " + inQuotes(call.argument(1)) + ".");
    call.warnIfStale(workspace);
    writers.at(call.argument(1))();
}

}

Command exportCommand()
{
    return {"export",
            "Writes results for other tools.",
            {"PROJECT", "WHAT"},
            {{{"o", "output"}, "The file, or the new folder.", "PATH"},
             {"cell-type", "For classes.", "NAME"},
             {"locus", "For classes. Without it, the whole genome.", "LOCUS"}},
            runExport,
            "WHAT:\n"
            "  classes     one cell type's classes, as coloured BED\n"
            "  hub         a folder with every cell type's bigWig, a UCSC track hub and an IGV session\n"
            "  tree        FILE.json or FILE.dot\n"
            "  model       the fitted models, for \"fitcanyon apply\"\n"
            "  summaries   a folder of alignment summaries in the published format\n"
            "  sheet       the feature files, as a sheet\n"};
}

Command applyCommand()
{
    return {"apply",
            "Gives a project the models of another, so that it needs no fit and no alignment summaries.",
            {"PROJECT", "MODEL"},
            {},
            [](const Invocation& call) {
                auto [project, data] = call.open();
                applyModels(project, *data, call.argument(1));
                saveProject(project);
            }};
}

}
