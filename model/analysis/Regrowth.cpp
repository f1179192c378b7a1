#include "model/analysis/Analyses.h"

#include "model/core/Parallel.h"
#include "model/core/Random.h"
#include "model/core/Text.h"
#include "model/project/TreeStudy.h"
#include "model/tree/Rules.h"

namespace fitcanyon {
namespace {

TreeStudy studyForRegrowth(const Workspace& workspace, const Progress& progress)
{
    if (!workspace.canRegrow(progress))
        throw Error("This needs the data that the tree was fitted on. Fit FitCons2 again first.");
    return {workspace.data, workspace.project, progress};
}

/// For each node of `tree`: whether `other` splits on the same feature at a node that shares over half of their sites.
std::vector<bool> recoveredSplits(const Tree& tree, const Tree& other, const SummaryTable& table)
{
    std::map<std::pair<int, int>, double> byLeaves;
    for (size_t row = 0; row < table.size(); ++row) {
        const auto fingerprint = table.fingerprintOf(row);
        byLeaves[{tree.nodeOf(fingerprint), other.nodeOf(fingerprint)}] += table.summary(row).totals[Totals::Sites];
    }
    std::vector<bool> recovered;
    for (const TreeNode& node : tree.nodes) {
        recovered.push_back(!node.isLeaf() && std::ranges::any_of(other.nodes, [&](const TreeNode& match) {
            if (match.feature != node.feature)
                return false;
            double both = 0;
            double either = 0;
            for (const auto& [leaves, sites] : byLeaves) {
                const bool inNode = tree.nodes[leaves.first].path.startsWith(node.path);
                const bool inMatch = other.nodes[leaves.second].path.startsWith(match.path);
                both += inNode && inMatch ? sites : 0;
                either += inNode || inMatch ? sites : 0;
            }
            return both * 2 > either;
        }));
    }
    return recovered;
}

}

AnalysisResult analyseRobustness(const Workspace& workspace, const AnalysisOptions& options, const Progress& progress)
{
    const TreeStudy study = studyForRegrowth(workspace, progress);
    if (study.design().cellTypes.size() < 2)
        throw Error("Robustness needs a tree fitted on at least two cell types.");
    const Tree tree = workspace.tree();
    GrowthOptions growth = study.growthOptions();
    growth.minBits = workspace.project.tree.minBits;
    growth.chosen.clear();

    std::vector<double> support(tree.nodes.size());
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
        const Progress own = progress.part(double(repeat) / options.repeats, double(repeat + 1) / options.repeats);
        std::vector<int> half = study.design().cellTypes;
        Random(repeat).shuffle(half);
        half.resize((half.size() + 1) / 2);
        const Summarised data = study.summarise(tree.features, half, own.part(0, 0.8));
        const std::vector<bool> recovered =
            recoveredSplits(tree, growTree(data, growth, own.part(0.8, 1)), *data.table);
        for (size_t node = 0; node < support.size(); ++node)
            support[node] += recovered[node];
    }

    AnalysisResult result{{}, {}, {{"Node", "Feature", "Bits", "Support"}, {}}};
    BarPlot plot{"Share of regrown trees with the split", {}, {{"Support", {}, 0x0072B2}}};
    for (int index = 0; index < int(tree.nodes.size()); ++index) {
        const TreeNode& node = tree.nodes[index];
        if (node.isLeaf())
            continue;
        const QString& feature = tree.features[node.feature].name;
        const double share = support[index] / options.repeats;
        result.table.rows.push_back({nodeRule(tree, index), feature, node.bits, share});
        result.links.push_back({.nodePath = node.path});
        result.nodeNotes[node.path] = formatNumber(100 * share) + "% support";
        plot.categories.push_back({feature + ", " + formatNumber(node.bits) + " bits", {}, result.links.back()});
        plot.series[0].values.push_back(share);
    }
    const auto firm = std::ranges::count_if(plot.series[0].values, [](double share) { return share >= 0.8; });
    result.summary = formatCount(double(firm)) + " of " + countOf(double(plot.categories.size()), "split")
        + " came back in at least 80% of " + countOf(options.repeats, "regrown tree") + ".";
    result.plots = {{"Support for each split", plot}};
    return result;
}

AnalysisResult analyseNextAssay(const Workspace& workspace, const AnalysisOptions& options, const Progress& progress)
{
    const TreeStudy study = studyForRegrowth(workspace, progress);
    const Summarised data = study.summarise(workspace.treeFit().grown.features, progress.part(0, 0.4));
    QStringList had;
    QStringList others;
    for (const QString& name : options.features.value_or(QStringList())) {
        if (!study.design().featureNames().contains(name, Qt::CaseInsensitive))
            throw Error(inQuotes(name)
                        + " is not one of the tree's features: " + study.design().featureNames().join(", ") + ".");
    }
    for (const Feature* feature : study.design().features)
        ((options.features ? options.features->contains(feature->name, Qt::CaseInsensitive) : !feature->perCellType)
             ? had
             : others)
            << feature->name;

    // The last entry is the tree of `had` alone.
    std::vector<std::array<double, 2>> bits(others.size() + 1);
    parallelFor(bits.size(), progress.part(0.4, 1), [&](size_t i) {
        GrowthOptions growth{lowestUsualBits, true, others, {}};
        growth.without.removeAll(others.value(qsizetype(i)));
        const Tree tree = growTree(data, growth, progress.silent());
        bits[i] = {tree.totalBits(), InformationCurve(tree, &TreeNode::heldOutBits).at(0)};
    });
    AnalysisResult result{
        "You have every feature already.", {}, {{"Feature", "Adds (bits)", "Adds, held out (bits)"}, {}}};
    for (qsizetype i = 0; i < others.size(); ++i)
        result.table.rows.push_back({others[i], bits[i][0] - bits.back()[0], bits[i][1] - bits.back()[1]});
    std::ranges::stable_sort(result.table.rows, std::greater(),
                             [](const QVariantList& row) { return row[2].toDouble(); });
    BarPlot plot{"Information added (bits)", {}, {{"Fitted", {}, 0x999999}, {"Held out", {}, 0x0072B2}}};
    for (const QVariantList& row : result.table.rows) {
        result.links.push_back(plot.categories.emplace_back(featureCategory(workspace, row[0].toString())).link);
        plot.series[0].values.push_back(row[1].toDouble());
        plot.series[1].values.push_back(row[2].toDouble());
    }
    if (others.isEmpty())
        return result;
    const QString base = had.isEmpty() ? "nothing" : listSome(had, 9);
    result.summary = plot.series[1].values[0] > 0 ? "Added to " + base + ", " + plot.categories[0].name
            + " tells most: " + formatNumber(plot.series[1].values[0]) + " bits on held-out stretches."
                                                  : "No feature adds to " + base + " on held-out stretches.";
    result.plots = {{"What each feature would add", plot}};
    return result;
}

}
