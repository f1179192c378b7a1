#include "app/commands/Command.h"

#include "model/core/Text.h"
#include "model/export/ScoreExport.h"

namespace fitcanyon {
namespace {

void warnOfUnassayedFeatures(const Invocation& call, const Workspace& workspace)
{
    const auto scorer = workspace.fitConsScorer();
    QStringList lacking;
    for (const TreeNode& node : scorer->tree().nodes) {
        const Feature* feature = node.isLeaf() ? nullptr : scorer->features()[node.feature];
        if (!node.isLeaf()
            && (!feature
                || (call.has("cell-type")
                    && !feature->isAssayedIn(workspace.data->cellTypeIndex(call.text("cell-type"))))))
            lacking << scorer->tree().features[node.feature].name;
    }
    lacking.removeDuplicates();
    if (!lacking.isEmpty())
        call.note("Not assayed here: " + lacking.join(", ")
                  + ". A base whose path meets such a feature gets the rho of that node, not of a class.");
}

void runScores(const Invocation& call)
{
    const ScoreModel model = call.model();
    const Workspace workspace = call.open();
    const QString output = call.output(workspace.project);
    const Regions regions =
        call.has("locus") ? Regions{workspace.data->findLocus(call.text("locus"))} : workspace.regionsWithData();
    const ScoreFunction scores = workspace.scores(model, call.text("cell-type"), call.progress());
    call.warnIfStale(workspace, model);
    if (model == ScoreModel::Canyon && call.has("locus"))
        workspace.data->fetchLocus(regions.front(), call.progress());
    if (model == ScoreModel::FitCons)
        warnOfUnassayedFeatures(call, workspace);
    if (writeScores(output, *workspace.data, scores, regions, call.progress().part(0, 1, "Scoring")) == 0)
        call.note("There are no scores here: none of the model's features has data in this region.");
}

}

Command scoresCommand()
{
    return {"scores",
            "Gives a fitted model's score of each base, as bedGraph or bigWig.",
            {"PROJECT"},
            {{"model", "fitcons or canyon.", "MODEL"},
             {"cell-type", "Without it, the integrated or the pooled score.", "NAME"},
             {"locus", "A position, gene or named locus. Without it, the whole genome.", "LOCUS"},
             {{"o", "output"}, "Write FILE.bw, FILE.bedGraph or FILE.bedGraph.gz.", "FILE"}},
            runScores};
}

}
