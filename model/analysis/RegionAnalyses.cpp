#include "model/analysis/Analyses.h"

#include "model/core/Limits.h"
#include "model/core/Text.h"
#include "model/formats/IntervalFile.h"
#include "model/inputs/Vocabulary.h"

namespace fitcanyon {
namespace {

struct NamedSet {
    QString name;
    Regions regions;
};

std::vector<NamedSet> setsToCompare(const Dataset& data, const AnalysisOptions& options, const Progress& progress)
{
    std::vector<NamedSet> sets;
    for (const QString& locus : options.loci) {
        const Region region = data.findLocus(locus);
        sets.push_back({locus, {region}});
        Regions exons;
        for (const Transcript* transcript : data.genes->overlapping(region)) {
            for (const Span& exon : transcript->gene.compare(locus.trimmed(), Qt::CaseInsensitive) == 0
                     ? transcript->exons
                     : std::vector<Span>())
                exons.push_back({region.chromosome, exon.start, exon.end});
        }
        exons = unionOf(std::move(exons));
        if (exons.size() > 1)
            sets.insert(sets.end(), {{locus + " exons", exons}, {locus + " introns", withoutRegions({region}, exons)}});
    }
    for (const QString& path : options.files)
        sets.push_back({stemOf(path), requireRegions(path, data.genome, progress)});
    return sets;
}

void addGroupPosteriors(AnalysisResult& result, const Workspace& workspace, const QString& cellType,
                        const std::vector<NamedSet>& sets, const Progress& progress)
{
    const CanyonScorer scorer(
        workspace.data, workspace.canyonFit(),
        cellType.isEmpty() ? cellType : workspace.data->cellTypes[workspace.data->cellTypeIndex(cellType)].name);
    BarPlot plot{"Mean posterior from one group of annotations"};
    for (const NamedSet& set : sets)
        plot.categories.push_back({set.name});
    for (const auto& group : annotationGroups(scorer.fit())) {
        result.table.columns << "From " + group.first;
        BarPlot::Series& series =
            plot.series.emplace_back(BarPlot::Series{group.first, {}, paletteColor(plot.series.size())});
        for (size_t i = 0; i < sets.size(); ++i) {
            series.values.push_back(
                distributionOf([&](const Region& region) { return scorer.scores(region, group.second); },
                               sets[i].regions, progress)
                    .mean());
            result.table.rows[i] << series.values.back();
        }
    }
    result.plots.push_back({"What drives GenoCanyon's score", plot});
}

}

AnalysisResult compareRegions(const Workspace& workspace, const AnalysisOptions& options, const Progress& progress)
{
    const ScoreModel model =
        options.model.value_or(workspace.has(ScoreModel::Canyon) ? ScoreModel::Canyon : ScoreModel::FitCons);
    const double cutOff = options.cutOff.value_or(0.5);
    const ScoreFunction scores = workspace.scores(model, options.cellType, progress.part(0, 0.2));
    const std::vector<NamedSet> sets = setsToCompare(*workspace.data, options, progress.silent());
    const QString axis = scoreName(model, options.cellType) + " score";

    AnalysisResult result{axis + "s. Boxes show the quartiles, and whiskers the 5th and 95th percentiles.",
                          {},
                          {{"Region", "Bases with data", "Mean", "Median", "Share above " + formatNumber(cutOff)}, {}}};
    DistributionPlot boxes{DistributionPlot::Boxes, axis};
    LinePlot histograms{axis, "Share of bases"};
    for (const NamedSet& set : sets) {
        progress.report(0.2 + 0.4 * double(boxes.categories.size()) / double(sets.size()));
        if (model == ScoreModel::Canyon && totalLength(set.regions) <= limits::remoteLocus)
            workspace.data->fetch(set.regions, progress.silent());
        const Distribution& own =
            boxes.distributions.emplace_back(distributionOf(scores, set.regions, progress.silent()));
        const Rgb color = paletteColor(boxes.categories.size());
        boxes.categories.push_back({set.name, color});
        result.table.rows.push_back({set.name, own.bases(), own.mean(), own.quantile(0.5), own.shareAbove(cutOff)});
        result.places.push_back(set.regions.empty() ? Region() : set.regions.front());
        constexpr int bars = 10;
        LinePlot::Series& outline = histograms.series.emplace_back(LinePlot::Series{set.name, {}, color});
        for (int bar = 0; bar < bars && own.bases() > 0; ++bar) {
            const double share = own.shareAbove(double(bar) / bars) - own.shareAbove(double(bar + 1) / bars);
            outline.points << QPointF(double(bar) / bars, share) << QPointF(double(bar + 1) / bars, share);
        }
    }
    result.plots = {{"Scores by region", boxes}, {"Histograms", histograms}};
    if (model == ScoreModel::Canyon)
        addGroupPosteriors(result, workspace, options.cellType, sets, progress.silent());
    return result;
}

}
