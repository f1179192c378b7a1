#include "model/analysis/Analyses.h"

#include "model/core/Text.h"
#include "model/features/GeneFeatures.h"
#include "model/project/TreeStudy.h"
#include "model/tree/Cuts.h"
#include "model/tree/Rules.h"

namespace fitcanyon {
namespace {

QString percent(double share)
{
    return formatNumber(100 * share) + '%';
}

/// The expected number of bases under selection, and all bases: non-coding first, then coding.
std::optional<std::array<std::array<double, 2>, 2>> selectedByCoding(const Workspace& workspace, const Tree& tree,
                                                                     const Progress& progress)
{
    const auto cds = std::ranges::find_if(
        tree.features, [](const FeatureLevels& f) { return f.name.compare(cdsFeatureName, Qt::CaseInsensitive) == 0; });
    if (cds == tree.features.end() || !workspace.canRegrow(progress))
        return {};
    const Summarised data = TreeStudy(workspace.data, workspace.project, progress).summarise(tree.features, progress);
    std::array<std::array<double, 2>, 2> sums{};
    for (size_t row = 0; row < data.table->size(); ++row) {
        const auto fingerprint = data.table->fingerprintOf(row);
        const double bases = data.table->summary(row).totals[Totals::Bases];
        auto& [selected, all] = sums[fingerprint[cds - tree.features.begin()] > 1];
        selected += bases * tree.nodes[tree.nodeOf(fingerprint)].fit.rho;
        all += bases;
    }
    return sums;
}

}

AnalysisResult analyseInformation(const Workspace& workspace, const AnalysisOptions&, const Progress&)
{
    const TreeFit& fit = workspace.treeFit();
    std::vector<InformationRow> rows = fit.information.rows(fit.grown, workspace.project.tree.minBits);
    std::ranges::stable_sort(rows, std::greater(),
                             [](const InformationRow& row) { return std::pair(row.tree, row.marginal); });
    AnalysisResult result{"The tree holds " + formatNumber(workspace.tree().totalBits()) + " bits about selection.",
                          {},
                          {{"Feature", "Tree", "Marginal", "Reduction"}, {}}};
    BarPlot plot{
        "Information (bits)",
        {},
        {{"In the tree", {}, 0xE69F00}, {"Marginal (alone)", {}, 0x999999}, {"Reduction (if left out)", {}, 0x0072B2}}};
    for (const InformationRow& row : rows) {
        const Category& feature =
            plot.categories.emplace_back(featureCategory(workspace, fit.grown.features[row.feature].name));
        plot.series[0].values.push_back(row.tree);
        plot.series[1].values.push_back(row.marginal);
        plot.series[2].values.push_back(row.reduction);
        result.table.rows.push_back({feature.name, row.tree, row.marginal, row.reduction});
        result.links.push_back(feature.link);
    }
    result.plots = {{"Information by feature", plot}};
    return result;
}

AnalysisResult analyseSynergy(const Workspace& workspace, const AnalysisOptions&, const Progress&)
{
    const TreeFit& fit = workspace.treeFit();
    const auto& [features, pairs] = fit.information;
    AnalysisResult result{"Synergy needs at least two features.",
                          {},
                          {{"Feature", "With", "Synergy (bits)", "Held out (bits)", "Beyond chance"}, {}}};
    if (pairs.empty())
        return result;
    // The matrix is symmetric, so only its lower half is drawn.
    const size_t size = features.size() - 1;
    HeatmapPlot plot{"Synergy (bits)",
                     {},
                     {},
                     Matrix(size, std::vector(size, notANumber)),
                     true,
                     std::vector(size, std::vector<bool>(size)),
                     "Coloured: beyond chance. Grey: could be noise."};
    for (size_t i = 0; i < size; ++i) {
        plot.columns.push_back(featureCategory(workspace, fit.grown.features[features[i].feature].name));
        plot.rows.push_back(featureCategory(workspace, fit.grown.features[features[i + 1].feature].name));
    }
    const auto placeOf = [&](int feature) {
        return size_t(std::ranges::find(features, feature, &FeatureInformation::feature) - features.begin());
    };
    for (const Synergy& pair : pairs) {
        const QStringList names{fit.grown.features[pair.first].name, fit.grown.features[pair.second].name};
        plot.values.at(placeOf(pair.second) - 1).at(placeOf(pair.first)) = pair.bits;
        plot.marked[placeOf(pair.second) - 1][placeOf(pair.first)] = pair.beyondChance;
        result.table.rows.push_back(
            {names[0], names[1], pair.bits, pair.heldOutBits, pair.beyondChance ? "yes" : "no"});
        result.links.push_back({names});
    }
    const auto count = [&](int sign) {
        return double(std::ranges::count_if(
            pairs, [&](const Synergy& pair) { return pair.beyondChance && sign * pair.bits > 0; }));
    };
    result.summary = "Of " + countOf(double(pairs.size()), "pair") + ", " + formatCount(count(1))
        + " show synergy beyond chance, and " + formatCount(count(-1)) + " redundancy.";
    result.plots = {{"Synergy between features", plot}};
    return result;
}

AnalysisResult analyseEntropy(const Workspace& workspace, const AnalysisOptions&, const Progress& progress)
{
    const Tree tree = workspace.tree();
    AnalysisResult result{
        {},
        {},
        {{"Class", "Description", "Bases", "ρ", "Neutral entropy (bits per site)", "Observed entropy (bits per site)"},
         {}}};
    BarPlot plot{"Entropy (bits per site)", {}, {{"Neutral", {}, 0x999999}, {"Observed", {}, 0x0072B2}}};
    const auto addRow = [&](const Category& category, const QString& description, double bases, double rho,
                            double ifNeutral, double seen) {
        plot.categories.push_back(category);
        plot.series[0].values.push_back(ifNeutral);
        plot.series[1].values.push_back(seen);
        result.table.rows.push_back({category.name, description, std::round(bases), rho, ifNeutral, seen});
        result.links.push_back(category.link);
    };
    const TreeNode& root = tree.nodes[0];
    double selected = 0;
    double observed = 0;
    double neutral = 0;
    for (const int leaf : tree.leaves()) {
        const TreeNode& node = tree.nodes[leaf];
        selected += node.fit.rho * node.bases / root.bases;
        const double seen = -toBits(node.fit.logLikelihood) / node.fit.sites;
        const double ifNeutral = seen + toBits(entropyLostToSelection(node.fit, node.meanRates));
        observed += seen * node.fit.sites / root.fit.sites;
        neutral += ifNeutral * node.fit.sites / root.fit.sites;
        addRow({"Class " + QString::number(plot.categories.size() + 1), {}, {.nodePath = node.path}},
               nodeDescription(tree, leaf), node.bases, node.fit.rho, ifNeutral, seen);
    }
    addRow({"Genome"}, "all sites", root.bases, selected, neutral, observed);
    result.figures = {{"neutral_entropy", neutral}, {"observed_entropy", observed}, {"share_selected", selected}};
    result.summary = QString("Selection lowers entropy from %1 to %2 bits per site, and acts on %3 of bases")
                         .arg(neutral, 0, 'f', 4)
                         .arg(observed, 0, 'f', 4)
                         .arg(percent(selected));
    if (const auto sums = selectedByCoding(workspace, tree, progress)) {
        const auto& [other, coding] = *sums;
        result.figures["share_selected_coding"] = toJson(coding[0] / coding[1]);
        result.figures["share_selected_noncoding"] = toJson(other[0] / other[1]);
        result.summary += ": " + percent(coding[0] / coding[1]) + " of coding ones and " + percent(other[0] / other[1])
            + " of the others, which are " + percent(other[0] / (other[0] + coding[0])) + " of all that are selected";
    }
    result.summary += '.';
    result.plots = {{"Entropy by class", plot}};
    return result;
}

double suggestedThreshold(const Tree& grown)
{
    const InformationCurve heldOut(grown, &TreeNode::heldOutBits);
    double most = 0;
    for (const double threshold : heldOut.thresholds)
        most = std::max(most, heldOut.at(threshold));
    double suggested = 0;
    for (const double threshold : heldOut.thresholds) {
        if (most > 0 && threshold < 1e30 && heldOut.at(threshold) >= 0.97 * most)
            suggested = std::max(suggested, std::floor(threshold));
    }
    return suggested > 0 ? suggested : defaultMinBits;
}

AnalysisResult analyseThreshold(const Workspace& workspace, const AnalysisOptions&, const Progress&)
{
    const Tree& grown = workspace.treeFit().grown;
    const double suggested = suggestedThreshold(grown);
    AnalysisResult result{"A threshold of " + formatNumber(suggested) + " bits gives the smallest tree, of "
                              + countOf(double(grown.cutAt(suggested).leaves().size()), "class")
                              + ", that keeps 97% of the information that holds on held-out stretches.",
                          {},
                          {{"Node", "Feature", "Bits", "Held out (bits)"}, {}}};
    result.figures["suggested_min_bits"] = suggested;
    for (int index = 0; index < int(grown.nodes.size()); ++index) {
        if (const TreeNode& node = grown.nodes[index]; !node.isLeaf()) {
            result.table.rows.push_back(
                {nodeRule(grown, index), grown.features[node.feature].name, node.bits, node.heldOutBits});
            result.links.push_back({.nodePath = node.path});
        }
    }
    const InformationCurve fitted(grown);
    const InformationCurve heldOut(grown, &TreeNode::heldOutBits);
    std::vector<double> thresholds = fitted.thresholds;
    std::ranges::sort(thresholds, std::greater());
    LinePlot plot{"Classes", "Information (bits)", {{"Fitted", {{1, 0}}, 0x999999}, {"Held out", {{1, 0}}, 0x0072B2}}};
    for (const double threshold : thresholds) {
        const auto classes =
            double(1 + std::ranges::count_if(thresholds, [&](double other) { return other >= threshold; }));
        plot.series[0].points << QPointF(classes, fitted.at(threshold));
        plot.series[1].points << QPointF(classes, heldOut.at(threshold));
    }
    result.plots = {{"Information as the tree grows", plot}};
    return result;
}

}
