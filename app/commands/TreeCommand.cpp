#include "app/commands/AlignmentOptions.h"

#include "model/core/Text.h"
#include "model/export/TreeExport.h"
#include "model/project/ProjectFile.h"
#include "model/project/Transaction.h"
#include "model/project/TreeStudy.h"
#include "model/tree/Rules.h"

namespace fitcanyon {
namespace {

QString treeAsText(const TreeFit& fit, double minBits)
{
    const Tree tree = fit.grown.cutAt(minBits);
    QString text;
    for (int index = 0; index < int(tree.nodes.size()); ++index) {
        const TreeNode& node = tree.nodes[index];
        text += QString(2 * node.path.size(), ' ') + (index == 0 ? "all sites" : edgeRule(tree, index))
            + QString(": rho %1 (%2 to %3), %4")
                  .arg(node.fit.rho, 0, 'f', 3)
                  .arg(node.rhoLow, 0, 'f', 3)
                  .arg(node.rhoHigh, 0, 'f', 3)
                  .arg(formatBases(node.bases));
        text += node.isLeaf()
            ? "\n"
            : "; split on " + tree.features[node.feature].name + ", " + formatNumber(node.bits) + " bits\n";
    }
    text += "\nInformation in bits (tree, marginal, reduction):\n";
    for (const InformationRow& row : fit.information.rows(fit.grown, minBits))
        text += QString("  %1: %2, %3, %4\n")
                    .arg(tree.features[row.feature].name, formatNumber(row.tree), formatNumber(row.marginal),
                         formatNumber(row.reduction));
    text += fit.information.synergy.empty() ? "" : "\nSynergy in bits (* beyond chance):\n";
    for (const Synergy& pair : fit.information.synergy)
        text += QString("  %1 and %2: %3%4\n")
                    .arg(tree.features[pair.first].name, tree.features[pair.second].name, formatNumber(pair.bits),
                         pair.beyondChance ? " *" : "");
    return tree.caveat().isEmpty() ? text : text + '\n' + tree.caveat() + '\n';
}

void runTree(const Invocation& call)
{
    const bool followsPaper = call.has("published") || call.has("no-held-out");
    const double minBits = followsPaper && !call.has("min-bits") ? publishedMinBits : call.number(minBitsOption);
    const double priorSites = call.number(priorSitesOption);
    const Project before = loadProject(call.argument(0));
    Project project = before;
    const auto data = loadWithModel(project, call);
    project.tree.minBits = minBits;
    project.tree.priorSites = priorSites;
    project.tree.heldOut = !call.has("no-held-out");
    project.tree.without.clear();
    if (call.has("forget-splits"))
        project.tree.chosenSplits.clear();
    call.applyChoice(project.tree.choice, *data);
    for (const QString& name : call.list("without"))
        project.tree.without << data->requireFeature(name).name;

    const TreeStudy study(data, project, call.progress());
    if (!project.treeFit || project.treeFit->digest != study.digest() || project.treeFit->grownToBits > minBits
        || project.treeFit->grown.correction != data->requireAlignments().correction()) {
        requireWritable(project);
        project.treeFit = std::make_shared<TreeFit>(study.fit(call.progress()));
    }
    call.save(before, project);
    if (const auto chosen = std::ranges::count(project.treeFit->grown.nodes, true, &TreeNode::chosenByUser); chosen > 0)
        call.note("Kept " + countOf(double(chosen), "split") + " chosen in the window. --forget-splits drops them.");
    if (!study.design().leftOut.isEmpty())
        call.note("Left out of the fit, for lack of a feature: " + study.design().leftOut.join(", "));
    if (!study.design().tiedToSequence.isEmpty())
        call.note(study.design().describeTied());
    call.printResult(project, treeAsJson(*project.treeFit, minBits), treeAsText(*project.treeFit, minBits));
}

}

Command treeCommand()
{
    const QList<QCommandLineOption> options{
        commandLineOption(minBitsOption),
        priorOption,
        {"no-held-out", "Accept splits without checking them on held-out folds, as the paper does."},
        {"without", "Grow the tree without these features. Needs no new pass over the genome.", "A,B"},
        {"forget-splits", "Drop the splits that were chosen in the window."},
        publishedInsightOption,
        jsonOption};
    return {"tree",
            "Fits FitCons2: the tree, each feature's information, and synergy.",
            {"PROJECT"},
            options + choiceOptions,
            runTree};
}

}
