#include "model/analysis/Analyses.h"

#include "model/core/Text.h"
#include "model/explore/Overlays.h"
#include "model/project/Proposal.h"

namespace fitcanyon {
namespace {

struct Labelled {
    Regions regions;
    std::vector<bool> isPositive;
};

Labelled readLabelled(const QStringList& files, const Genome& genome, const Progress& progress)
{
    if (files.size() > 2)
        throw Error("Give one VCF with ClinVar significance, or two files: positives, then negatives.");
    Labelled labelled;
    for (qsizetype file = 0; file < files.size(); ++file) {
        const Items items = Items::read(files[file], genome, progress);
        for (size_t i = 0; i < items.size(); ++i) {
            const bool isPathogenic = items.significance[i] == Significance::Pathogenic;
            // As in the paper, ClinVar's indels stay out: they span more bases and are nearly all pathogenic.
            const bool counts = files.size() == 2
                || ((isPathogenic || items.significance[i] == Significance::Benign) && items.detail(i).size() == 3);
            if (counts) {
                labelled.regions.push_back(items.regions[i]);
                labelled.isPositive.push_back(files.size() == 2 ? file == 0 : isPathogenic);
            }
        }
    }
    return labelled;
}

struct Curves {
    double auc = 0;
    double aucError = 0;
    double averagePrecision = 0;
    QList<QPointF> roc{{0, 0}};
    QList<QPointF> precisionRecall;
};

/// `counts` holds the negatives and positives at each score. The error is that of DeLong et al. 1988.
Curves curvesOf(const std::map<float, std::array<double, 2>, std::greater<>>& counts,
                const std::array<double, 2>& totals)
{
    Curves curves;
    std::array<double, 2> above{};
    std::array<double, 2> squares{};
    for (const auto& [score, here] : counts) {
        // For a negative here, the share of positives above it; for a positive, the share of negatives below. Ties
        // count half.
        const std::array beats{(above[1] + here[1] / 2) / totals[1], 1 - (above[0] + here[0] / 2) / totals[0]};
        curves.auc += here[0] * beats[0] / totals[0];
        for (const int label : {0, 1}) {
            squares[label] += here[label] * beats[label] * beats[label];
            above[label] += here[label];
        }
        const QPointF point(above[0] / totals[0], above[1] / totals[1]);
        const double precision = above[1] / (above[0] + above[1]);
        curves.averagePrecision += precision * here[1] / totals[1];
        if ((point - curves.roc.back()).manhattanLength() > 0.002 || above == totals) {
            curves.roc << point;
            curves.precisionRecall << QPointF(point.y(), precision);
        }
    }
    for (const int label : {0, 1})
        curves.aucError +=
            std::max(squares[label] / totals[label] - curves.auc * curves.auc, 0.0) / (totals[label] - 1);
    curves.aucError = std::sqrt(curves.aucError);
    return curves;
}

}

AnalysisResult analyseRoc(const Workspace& workspace, const AnalysisOptions& options, const Progress& progress)
{
    const Labelled variants = readLabelled(options.files, workspace.data->genome, progress.part(0, 0.1));
    std::vector<std::pair<QString, ScoreFunction>> scorers;
    for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
        if (!workspace.has(model))
            continue;
        const bool hasCellType = !options.cellType.isEmpty()
            && std::ranges::count(workspace.cellTypes(model), workspace.data->cellTypeIndex(options.cellType)) > 0;
        const QString cellType = hasCellType ? options.cellType : QString();
        scorers.emplace_back(scoreName(model, cellType), workspace.scores(model, cellType, progress.part(0.1, 0.4)));
    }
    for (const QString& path : options.signalFiles) {
        const auto overlay = OverlayData::load({stemOf(path), path}, *workspace.data, progress.silent());
        if (!overlay->signal)
            throw overlay->problem.isEmpty() ? Error(path, "expected a bigWig, bedGraph or wig")
                                             : Error(overlay->problem);
        scorers.emplace_back(overlay->name, overlay->signal);
    }

    // All are judged on the same variants: those that all can score.
    std::vector<std::vector<Statistics>> scores;
    std::vector<bool> usable(variants.regions.size(), true);
    for (const auto& [name, function] : scorers) {
        progress.report(0.4 + 0.6 * double(scores.size()) / double(scorers.size()));
        scores.push_back(statisticsOf(function, variants.regions, progress.silent()));
        for (size_t i = 0; i < usable.size(); ++i)
            usable[i] = usable[i] && scores.back()[i].bases > 0;
    }
    std::array<double, 2> totals{};
    for (size_t i = 0; i < usable.size(); ++i)
        totals[variants.isPositive[i]] += usable[i];
    const QString counted = formatCount(totals[1]) + " positive and " + formatCount(totals[0]) + " negative variants";
    if (totals[0] < 2 || totals[1] < 2)
        throw Error("There are too few labelled variants with scores: " + counted
                    + ". One file must have ClinVar's CLNSIG.");

    AnalysisResult result{"On " + counted + " that every score covers.",
                          {},
                          {{"Score", "AUC", "AUC from", "AUC to", "Average precision"}, {}}};
    result.figures = {{"positives", totals[1]}, {"negatives", totals[0]}};
    LinePlot roc{"False positive rate", "True positive rate"};
    LinePlot precision{"Recall", "Precision"};
    for (size_t scorer = 0; scorer < scorers.size(); ++scorer) {
        std::map<float, std::array<double, 2>, std::greater<>> counts;
        for (size_t i = 0; i < usable.size(); ++i) {
            if (usable[i])
                ++counts[scores[scorer][i].mean()][variants.isPositive[i]];
        }
        const Curves curves = curvesOf(counts, totals);
        const QString& name = scorers[scorer].first;
        result.table.rows.push_back({name, curves.auc, std::max(curves.auc - 1.96 * curves.aucError, 0.0),
                                     std::min(curves.auc + 1.96 * curves.aucError, 1.0), curves.averagePrecision});
        roc.series.push_back({name + ", AUC " + QString::number(curves.auc, 'f', 2), curves.roc, paletteColor(scorer)});
        precision.series.push_back({name, curves.precisionRecall, paletteColor(scorer)});
    }
    const double prevalence = totals[1] / (totals[0] + totals[1]);
    roc.series.push_back({"Chance", {{0, 0}, {1, 1}}, 0x999999, true});
    precision.series.push_back({"Chance", {{0, prevalence}, {1, prevalence}}, 0x999999, true});
    result.plots = {{"ROC", roc}, {"Precision and recall", precision}};
    return result;
}

}
