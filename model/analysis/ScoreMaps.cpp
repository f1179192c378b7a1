#include "model/analysis/Analyses.h"

#include "model/alignments/SelectionText.h"
#include "model/analysis/Annotations.h"
#include "model/core/Parallel.h"
#include "model/core/Text.h"
#include "model/scores/IntegratedScorer.h"
#include "model/tree/Rules.h"

namespace fitcanyon {
namespace {

constexpr size_t tallyParts = 32;

template <class Visit>
void forEachBit(uint32_t bits, Visit visit)
{
    for (; bits != 0; bits &= bits - 1)
        visit(size_t(std::countr_zero(bits)));
}

/// Bases by node and annotation, summed over cell types. The last column counts all bases.
Matrix basesByAnnotation(const FitConsScorer& scorer, const std::vector<int>& cellTypes, const Annotations& annotations,
                         const Regions& regions, const Progress& progress)
{
    const Regions pieces = cutIntoPieces(regions, 1 << 18);
    const size_t all = annotations.names().size();
    std::vector parts(tallyParts, Matrix(scorer.noNode() + 1, std::vector<double>(all + 1)));
    parallelFor(tallyParts, progress, [&](size_t part) {
        for (size_t i = part * pieces.size() / tallyParts; i < (part + 1) * pieces.size() / tallyParts; ++i) {
            progress.check();
            const IdRuns kinds = annotations.read(pieces[i]);
            scorer.forEachCellType(pieces[i], cellTypes, [&](size_t, const IdRuns& nodes) {
                forEachJointRun(
                    pieces[i].start, nodes, kinds, [&](Position start, Position end, uint32_t node, uint32_t bits) {
                        forEachBit(bits | 1U << all, [&](size_t kind) { parts[part][node][kind] += end - start; });
                    });
            });
        }
    });
    for (size_t part = 1; part < tallyParts; ++part) {
        for (size_t node = 0; node < parts[0].size(); ++node)
            std::ranges::transform(parts[0][node], parts[part][node], parts[0][node].begin(), std::plus());
    }
    return parts[0];
}

std::vector<int> requireCellTypes(const Workspace& workspace)
{
    std::vector<int> cellTypes = workspace.cellTypes(ScoreModel::FitCons);
    if (cellTypes.size() < 2 || !workspace.fitConsScorer()->dependsOnCellType())
        throw Error("This needs two or more cell types, and a tree that splits on one of their features. A lower "
                    "threshold may give one.");
    return cellTypes;
}

}

AnalysisResult analyseClasses(const Workspace& workspace, const AnalysisOptions&, const Progress& progress)
{
    const auto scorer = workspace.fitConsScorer();
    const Tree& tree = scorer->tree();
    const Annotations annotations(workspace, {}, progress.silent());
    constexpr double mostBasesTimesCellTypes = 6e9;
    const Regions whole = scoredRegions(*scorer);
    const Regions sample = evenSample(whole, mostBasesTimesCellTypes / double(scorer->cellTypes().size()), 100'000);
    const Matrix bases = basesByAnnotation(*scorer, scorer->cellTypes(), annotations, sample, progress);
    std::vector<double> totals(bases[0].size());
    for (const std::vector<double>& node : bases)
        std::ranges::transform(totals, node, totals.begin(), std::plus());

    const std::vector<int> leaves = tree.leaves();
    AnalysisResult result{
        countOf(double(leaves.size()), "class") + " at " + formatNumber(workspace.project.tree.minBits)
            + " bits. Sizes are on the chromosomes that were fitted"
            + (sample == whole ? "."
                               : "; enrichment is from an even sample of " + formatBases(totalLength(sample)) + "."),
        {},
        {{"Class", "Rule", "Bases", "ρ", "ρ from", "ρ to", "η", "γ", "Adaptive per kb", "Weak per kb", "α", "τ"}, {}}};
    HeatmapPlot plot{"Enrichment (log₂)", {}, {}, {}, true};
    for (const QString& name : annotations.names()) {
        plot.columns.push_back({name});
        result.table.columns << name + " enrichment";
    }
    result.table.columns << "At a bound" << countColumns();
    if (!tree.caveat().isEmpty())
        result.summary += ' ' + tree.caveat();
    for (size_t rank = 0; rank < leaves.size(); ++rank) {
        const TreeNode& node = tree.nodes[leaves[rank]];
        const DerivedValues derived(node.fit, node.meanRates);
        QVariantList& row = result.table.rows.emplace_back(
            QVariantList{int(rank + 1), nodeRule(tree, leaves[rank], 999), std::round(node.bases), node.fit.rho,
                         node.rhoLow, node.rhoHigh, node.fit.eta, node.fit.gamma, derived.adaptivePerKb,
                         derived.weakPerKb, derived.alpha, derived.tau});
        result.links.push_back({.nodePath = node.path});
        plot.rows.push_back({QString("Class %1, ρ %2: ").arg(rank + 1).arg(node.fit.rho, 0, 'f', 2)
                                 + nodeDescription(tree, leaves[rank]),
                             classColor(rank, leaves.size()), result.links.back()});
        std::vector<double>& logs = plot.values.emplace_back();
        const std::vector<double>& own = bases[leaves[rank]];
        for (size_t kind = 0; kind < plot.columns.size(); ++kind) {
            const double enrichment = own[kind] / own.back() / (totals[kind] / totals.back());
            row << enrichment;
            // A class with none of the kind gets the scale's floor.
            logs.push_back(std::isnan(enrichment) ? enrichment : std::max(std::log2(enrichment), -6.0));
            if (logs.back() == -6)
                plot.footnote = "-6 stands for that or less.";
        }
        constexpr Variation unknown{notANumber, notANumber, notANumber};
        row << parametersAtBound(node.fit).join(", ")
            << countCells(node.counts.value_or(SiteCounts{unknown, unknown, unknown}));
    }
    if (!plot.columns.empty())
        result.plots = {{"What each class is rich in", plot}};
    return result;
}

AnalysisResult analyseAnnotations(const Workspace& workspace, const AnalysisOptions& options, const Progress& progress)
{
    const ScoreModel model = chosenModel(workspace, options);
    const Annotations annotations(workspace, options.files, progress.silent());
    if (annotations.names().isEmpty())
        throw Error("This needs genes in the project, or annotations of your own.");
    if (options.activeOnly && options.cellType.isEmpty())
        throw Error("Choose the cell type in which elements must be active.");
    const ScoreFunction activity = options.activeOnly
        ? activityOf(workspace.data, workspace.data->cellTypeIndex(options.cellType))
        : ScoreFunction();
    const ScoreFunction scores = workspace.scores(model, options.cellType, progress.part(0, 0.1));

    // The integrated score reads every cell type, so a large genome is sampled.
    const Regions whole = workspace.regionsWithData();
    const bool readsAll = options.cellType.isEmpty() && workspace.data->cellTypes.size() > 1;
    const Regions sample =
        readsAll ? evenSample(whole, 1.2e10 / double(workspace.data->cellTypes.size()), 100'000) : whole;
    const Regions pieces = cutIntoPieces(sample, 1 << 18);
    std::vector parts(tallyParts, std::vector<Distribution>(annotations.names().size()));
    parallelFor(tallyParts, progress.part(0.1, 1), [&](size_t part) {
        for (size_t i = part * pieces.size() / tallyParts; i < (part + 1) * pieces.size() / tallyParts; ++i) {
            progress.check();
            IdRuns kinds = annotations.read(pieces[i]);
            if (activity)
                forEachJointRun(pieces[i].start, std::exchange(kinds, {}), activity(pieces[i]),
                                [&](Position, Position end, uint32_t bits, float active) {
                                    kinds.push_back({end, active > 0 ? bits : 0});
                                });
            forEachJointRun(pieces[i].start, scores(pieces[i]), kinds,
                            [&](Position start, Position end, float score, uint32_t bits) {
                                forEachBit(bits, [&](size_t kind) { parts[part][kind].add(score, end - start); });
                            });
        }
    });

    const QString score = scoreName(model, options.cellType);
    AnalysisResult result{score + " scores" + (options.activeOnly ? " of active bases" : "") + " in "
                              + (sample == whole ? "" : "an even sample of ") + formatBases(totalLength(sample))
                              + ". Dots are means.",
                          {},
                          {{"Annotation", "Bases", "Mean", "Lower quartile", "Median", "Upper quartile"}, {}}};
    DistributionPlot plot{DistributionPlot::Violins, score + " score", {}, parts[0]};
    for (size_t kind = 0; kind < plot.distributions.size(); ++kind) {
        Distribution& all = plot.distributions[kind];
        for (size_t part = 1; part < tallyParts; ++part)
            all.add(parts[part][kind]);
        plot.categories.push_back({annotations.names()[qsizetype(kind)], paletteColor(kind)});
        result.table.rows.push_back({plot.categories.back().name, all.bases(), all.mean(), all.quantile(0.25),
                                     all.quantile(0.5), all.quantile(0.75)});
    }
    result.plots = {{"Scores by annotation", plot}};
    return result;
}

AnalysisResult analyseCellTypes(const Workspace& workspace, const AnalysisOptions&, const Progress& progress)
{
    const std::vector<int> cellTypes = requireCellTypes(workspace);
    const Matrix distances = scoreDistances(workspace.rows(ScoreModel::FitCons, cellTypes),
                                            scoredRegions(*workspace.fitConsScorer()), progress);
    const Dendrogram dendrogram(distances);
    HeatmapPlot plot{"Root mean square difference in score"};
    AnalysisResult result{{}, {}, {{"Cell type", "Label", "Group"}, {}}};
    for (const int item : dendrogram.order) {
        const CellType& cellType = workspace.data->cellTypes[cellTypes[item]];
        result.links.push_back(plot.rows.emplace_back(cellTypeCategory(*workspace.data, cellTypes[item])).link);
        result.table.columns << cellType.name;
        QVariantList& row = result.table.rows.emplace_back(QVariantList{cellType.name, cellType.label, cellType.group});
        plot.values.emplace_back();
        for (const int other : dendrogram.order) {
            row << distances[item][other];
            plot.values.back().push_back(item == other ? notANumber : distances[item][other]);
        }
    }
    plot.columns = plot.rows;
    plot.dendrogram = dendrogram;
    const auto titleOf = [&](int item) { return workspace.data->cellTypes[cellTypes[item]].title(); };
    result.summary =
        "Most alike: " + titleOf(dendrogram.merges[0].first) + " and " + titleOf(dendrogram.merges[0].second) + ".";
    result.plots = {{"Cell types by their score maps", plot}};
    return result;
}

AnalysisResult analyseIntegration(const Workspace& workspace, const AnalysisOptions&, const Progress& progress)
{
    requireCellTypes(workspace);
    const IntegratedScorer integrated(workspace.fitConsScorer(), workspace.data, workspace.project, progress);
    AnalysisResult result{
        "Without alignment summaries, the integrated score is the weighted mean of the cell types' scores.",
        {},
        {{"Cell type", "Label", "Weight"}, {}}};
    if (const Tree& second = integrated.model().tree; !second.nodes.empty()) {
        const auto heldOut = [](const Tree& tree) { return InformationCurve(tree, &TreeNode::heldOutBits).at(0); };
        result.figures = {{"first_tree_held_out_bits", heldOut(workspace.tree())},
                          {"integrated_held_out_bits", heldOut(second)}};
        result.summary = "The integrated score has " + countOf(double(second.leaves().size()), "class")
            + " and carries " + formatNumber(heldOut(second)) + " bits on held-out stretches; the first tree carries "
            + formatNumber(heldOut(workspace.tree())) + ".";
    }
    BarPlot plot{"Weight", {}, {{"Weight", integrated.model().weights, 0x0072B2}}};
    for (const int index : integrated.cellTypes()) {
        const CellType& cellType = workspace.data->cellTypes[index];
        result.table.rows.push_back(
            {cellType.name, cellType.label, integrated.model().weights[plot.categories.size()]});
        result.links.push_back(plot.categories.emplace_back(cellTypeCategory(*workspace.data, index)).link);
    }
    result.plots = {{"Cell types' weights", plot}};
    return result;
}

}
