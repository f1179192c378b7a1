#include "model/explore/ItemScores.h"

#include "model/core/Parallel.h"
#include "model/core/Text.h"
#include "model/scores/CellSimilarity.h"
#include "model/scores/TopCellTypes.h"

#include <numeric>

namespace fitcanyon {
namespace {

struct ModelScores {
    std::vector<Statistics> overall;
    QStringList cellTypes;
    std::vector<TopCellType> top;
    std::vector<float> inTop;
    std::vector<float> bestClass; ///< In the top cell type; in any, if none is on top.
};

ModelScores scoreUnder(const Workspace& workspace, ScoreModel model, const Regions& regions, const Progress& progress)
{
    CellTypeJudge judge(workspace, model);
    ModelScores scores{
        statisticsOf(workspace.scores(model, {}, progress.part(0, 0.1)), regions, progress.part(0.1, 0.4)),
        judge.names(), std::vector<TopCellType>(regions.size()), std::vector<float>(regions.size(), NAN),
        std::vector<float>(regions.size(), NAN)};
    judge.judge(regions, progress.part(0.4, 0.7), [&](size_t item, const Standing& standing) {
        scores.top[item] = TopCellType(standing);
        if (!standing.top.empty())
            scores.inTop[item] = standing.scores[standing.top.front()];
    });
    if (model == ScoreModel::FitCons) {
        const auto scorer = workspace.fitConsScorer();
        forEachStatistic(classRows(scorer, scorer->cellTypes()), regions, progress.part(0.7, 1),
                         [&](size_t item, size_t row, const Statistics& classes) {
                             if (scores.top[item].row < 0 || scores.top[item].row == int(row))
                                 scores.bestClass[item] = std::fmin(scores.bestClass[item], classes.lowest);
                         });
    }
    return scores;
}

bool isNumber(const QVariant& cell)
{
    return cell.isValid() && cell.typeId() != QMetaType::QString;
}

}

LazyTable LazyTable::of(Table table, Regions places)
{
    const auto shared = std::make_shared<Table>(std::move(table));
    LazyTable lazy{shared->columns,
                   shared->rows.size(),
                   [shared](size_t row, int column) { return shared->rows[row].value(column); },
                   {}};
    if (!places.empty())
        lazy.place = [kept = std::make_shared<Regions>(std::move(places))](size_t row) { return (*kept)[row]; };
    return lazy;
}

std::vector<uint32_t> arrangeRows(const LazyTable& table, const QString& filter, int column, bool descending,
                                  const Progress& progress)
{
    struct Key {
        uint32_t row;
        double number;
        QString text;
    };
    constexpr size_t rowsPerTask = 8192;
    std::vector<std::vector<Key>> parts(table.rows / rowsPerTask + 1);
    parallelFor(parts.size(), progress, [&](size_t part) {
        for (size_t row = part * rowsPerTask; row < std::min(table.rows, (part + 1) * rowsPerTask); ++row) {
            bool matches = filter.isEmpty();
            for (int one = 0; !matches && one < table.columns.size(); ++one) {
                const QVariant cell = table.cell(row, one);
                matches = !isNumber(cell) && cell.toString().contains(filter, Qt::CaseInsensitive);
            }
            if (!matches)
                continue;
            Key key{uint32_t(row), 0, {}};
            if (column >= 0 && table.place && table.columns[column] == "Position")
                key.number = table.place(row).chromosome * 4e9 + table.place(row).start;
            else if (const QVariant cell = column < 0 ? QVariant(0) : table.cell(row, column); isNumber(cell))
                key.number = cell.toDouble();
            else
                key = {key.row, cell.toString().isEmpty() ? NAN : 0, naturalKey(cell.toString())};
            parts[part].push_back(std::move(key));
        }
    });
    std::vector<Key> keys;
    for (std::vector<Key>& part : parts)
        std::ranges::move(std::exchange(part, {}), std::back_inserter(keys));
    const auto missing = std::ranges::stable_partition(keys, [](const Key& key) { return !std::isnan(key.number); });
    size_t comparisons = 0;
    std::stable_sort(keys.begin(), column < 0 ? keys.begin() : missing.begin(), [&](const Key& a, const Key& b) {
        if (++comparisons % 65536 == 0)
            progress.check();
        return descending ? std::tie(b.number, b.text) < std::tie(a.number, a.text)
                          : std::tie(a.number, a.text) < std::tie(b.number, b.text);
    });
    std::vector<uint32_t> rows(keys.size());
    std::ranges::transform(keys, rows.begin(), &Key::row);
    return rows;
}

RowSource classRows(const std::shared_ptr<const FitConsScorer>& scorer, const std::vector<int>& cellTypes)
{
    std::vector<float> classOf(scorer->noNode() + 1, NAN);
    float number = 0;
    for (const int leaf : scorer->tree().leaves())
        classOf[leaf] = ++number;
    return {cellTypes.size(), [=](const Query& region, const RowSource::Visitor& visit) {
                ValueRuns runs;
                scorer->forEachCellType(region, cellTypes, [&](size_t row, const IdRuns& nodes) {
                    runs.resize(nodes.size());
                    std::ranges::transform(nodes, runs.begin(), [&](const Run<uint32_t>& run) {
                        return Run<float>{run.end, classOf[run.value]};
                    });
                    visit(row, runs);
                });
            }};
}

LazyTable scoreItems(const Workspace& workspace, const std::shared_ptr<const Items>& items, const Progress& progress)
{
    using Column = std::function<QVariant(size_t)>;
    const auto data = workspace.data;
    LazyTable table{{}, items->size(), {}, [items](size_t row) { return items->regions[row]; }};
    std::vector<Column> columns;
    const auto add = [&](const QString& name, const Column& column) {
        table.columns << name;
        columns.push_back(column);
    };
    add("Position", [=](size_t row) { return data->genome.describe(items->regions[row]); });
    add("Name", [=](size_t row) { return items->name(row); });
    add(items->areVariants ? "Alleles" : "Note", [=](size_t row) { return items->detail(row); });
    if (std::ranges::any_of(items->significance, [](Significance one) { return one != Significance::None; }))
        add("Significance",
            [=, names = enumNames(Significance())](size_t row) { return names[int(items->significance[row])]; });
    for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
        if (!workspace.scoresEverywhere(model))
            continue;
        const double from = model == ScoreModel::Canyon ? 0.6 : 0;
        const auto scores = std::make_shared<ModelScores>(scoreUnder(
            workspace, model, items->regions, progress.part(from, from + 0.4, "Scoring with " + modelName(model))));
        add(scoreName(model, {}), [=](size_t row) { return double(scores->overall[row].mean()); });
        if (!data->cellTypes.empty()) {
            add(modelName(model) + " top cell type",
                [=](size_t row) { return scores->top[row].verdict(scores->cellTypes); });
            add(modelName(model) + " there", [=](size_t row) { return double(scores->inTop[row]); });
        }
        if (model == ScoreModel::FitCons)
            add("Class", [=](size_t row) { return double(scores->bestClass[row]); });
    }
    table.cell = [columns](size_t row, int column) { return columns[column](row); };
    return table;
}

Table scoreCellTypes(const Workspace& workspace, const Overlays& overlays, const Region& region,
                     const Progress& progress)
{
    Table table{{"Cell type"}, {}};
    const CellTypeFiles files(overlays, region, progress.silent());
    QStringList names;
    for (const CellType& cellType : workspace.data->cellTypes)
        names << cellType.name;
    (names << files.cellTypes).removeDuplicates();
    for (const QString& name : names)
        table.rows.push_back({name});
    const auto addColumn = [&](const QString& title, const RowSource& source, const QStringList& ofRows) {
        table.columns << title;
        for (QVariantList& row : table.rows)
            row << notANumber;
        forEachStatistic(source, std::span(&region, 1), progress,
                         [&](size_t, size_t row, const Statistics& statistics) {
                             table.rows[names.indexOf(ofRows[qsizetype(row)])].back() = double(statistics.mean());
                         });
    };
    for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
        if (!workspace.has(model))
            continue;
        if (model == ScoreModel::Canyon)
            workspace.data->fetchLocus(region, progress);
        const std::vector<int> cellTypes = workspace.cellTypes(model);
        addColumn(modelName(model), workspace.rows(model, cellTypes), workspace.data->namesOf(cellTypes));
    }
    if (!files.cellTypes.isEmpty())
        addColumn("Published", files.rows, files.cellTypes);
    table.columns << "Label";
    for (QVariantList& row : table.rows)
        row << workspace.project.cellType(row[0].toString()).label;
    return table;
}

std::optional<Region> findNodeBases(const FitConsScorer& scorer, int cellType, const QString& path, const Region& from,
                                    bool forwards, const Progress& progress)
{
    // Codon positions alternate, so bases this close count as one stretch.
    constexpr Position bridgedGap = 30;
    const Regions all = scoredRegions(scorer);
    Regions pieces = cutIntoPieces(
        withoutRegions(all, {{from.chromosome, from.start - bridgedGap, from.end + bridgedGap}}), 1 << 20);
    std::ranges::rotate(pieces, std::ranges::lower_bound(pieces, from));
    if (!forwards)
        std::ranges::reverse(pieces);
    for (const Region& piece : pieces) {
        progress.check();
        Regions found;
        Position start = piece.start;
        for (const auto& [end, node] : scorer.nodes(cellType, piece)) {
            if (node != scorer.noNode() && scorer.tree().nodes[node].path.startsWith(path)) {
                if (found.empty() || start - found.back().end > bridgedGap)
                    found.push_back({piece.chromosome, start, end});
                found.back().end = end;
            }
            start = end;
        }
        if (!found.empty())
            return forwards ? found.front() : found.back();
    }
    return {};
}

}
