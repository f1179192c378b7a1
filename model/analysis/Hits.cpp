#include "model/analysis/Analyses.h"

#include "model/core/Text.h"
#include "model/explore/Overlays.h"
#include "model/scores/TopCellTypes.h"

#include <numeric>
#include <set>

namespace fitcanyon {
namespace {

struct HitInCellTypes {
    std::vector<float> means;
    TopCellType top;
    QString tiedNames;
};

QString describeVerdicts(const std::vector<HitInCellTypes>& hits, const std::vector<size_t>& listed)
{
    const auto count = [&](const auto& holds) {
        return formatCount(double(std::ranges::count_if(listed, [&](size_t hit) { return holds(hits[hit].top); })));
    };
    return " Judged against its own scores elsewhere, one cell type is on top at "
        + count([](const TopCellType& top) { return top.row >= 0 && !top.isTied; }) + ", several tie at "
        + count([](const TopCellType& top) { return top.isTied; }) + ", and none stands out at "
        + count([](const TopCellType& top) { return top.hasData && top.row < 0; }) + ".";
}

}

AnalysisResult rankHits(const Workspace& workspace, const AnalysisOptions& options, const Progress& progress)
{
    const Dataset& data = *workspace.data;
    const ScoreModel model = chosenModel(workspace, options);
    const Items hits = Items::read(options.files.front(), data.genome, progress.part(0, 0.1));
    Regions windows;
    for (const Region& hit : hits.regions)
        windows.push_back(hit.around(options.window).clippedTo(data.genome.whole(hit.chromosome)));
    const std::vector<Statistics> ranked = statisticsOf(
        workspace.scores(model, options.cellType, progress.part(0.1, 0.2)), windows, progress.part(0.2, 0.5));
    CellTypeJudge judge(workspace, model);
    std::vector<HitInCellTypes> judged(hits.size());
    judge.judge(windows, progress.part(0.5, 1), [&](size_t hit, const Standing& standing) {
        judged[hit] = {
            {standing.scores.begin(), standing.scores.end()}, TopCellType(standing), judge.tiedNames(standing)};
    });

    std::vector<size_t> order(hits.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](size_t hit) { return ranked[hit].bases == 0; });
    std::ranges::stable_sort(order, std::greater(), [&](size_t hit) { return ranked[hit].mean(); });
    AnalysisResult result{
        countOf(double(order.size()), "hit") + " ranked by the mean " + scoreName(model, options.cellType)
            + " score in the " + formatBases(options.window) + " around each"
            + (order.size() < hits.size()
                   ? "; " + formatCount(double(hits.size() - order.size())) + " more lie where there is no data."
                   : ".")
            + (judge.names().isEmpty() ? QString() : describeVerdicts(judged, order)),
        {},
        {QStringList{"Rank", "Name", "Position", "Note", "Mean score", "Top cell type", "Tied between"} + judge.names(),
         {}}};
    HeatmapPlot rarity{"Rarity, −log10"};
    rarity.footnote = "At 2, one in 100 stretches of the cell type scores as high; at 3, one in 1,000.";
    for (const int cellType : workspace.cellTypes(model))
        rarity.columns.push_back(cellTypeCategory(data, cellType));
    HeatmapPlot means{"Mean " + modelName(model) + " score", {}, rarity.columns};
    std::set<std::pair<QString, Region>> shown;
    for (const size_t hit : order) {
        const HitInCellTypes& own = judged[hit];
        QVariantList& row = result.table.rows.emplace_back(
            QVariantList{int(result.places.size() + 1), hits.name(hit), data.genome.describe(hits.regions[hit]),
                         hits.detail(hit), double(ranked[hit].mean()), own.top.verdict(judge.names()), own.tiedNames});
        for (const float mean : own.means)
            row << double(mean);
        result.places.push_back(windows[hit]);
        // A catalogue lists a variant once for each trait.
        const QString name = hits.name(hit).isEmpty() ? row[2].toString() : hits.name(hit);
        if (constexpr size_t most = 20; means.rows.size() < most && shown.emplace(name, windows[hit]).second) {
            means.rows.push_back({name});
            means.values.emplace_back(own.means.begin(), own.means.end());
            rarity.rows.push_back({name + " (" + own.top.verdict(judge.names()) + ")"});
            std::vector<double>& rarities = rarity.values.emplace_back();
            for (size_t column = 0; column < own.means.size(); ++column)
                rarities.push_back(-std::log10(judge.shareHigher(windows[hit], column, own.means[column])));
        }
    }
    if (!means.rows.empty() && !means.columns.empty())
        result.plots = {{"The top hits, against each cell type's own scores", rarity},
                        {"The top hits in each cell type", means}};
    return result;
}

}
