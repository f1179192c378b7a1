#include "model/analysis/Analyses.h"

#include "model/core/Parallel.h"
#include "model/core/Text.h"
#include "model/scores/TopCellTypes.h"

namespace fitcanyon {
namespace {

constexpr Position elementBin = 25;
constexpr size_t mostElements = 1000;

struct FoundElement {
    Region region;
    double sum = 0;
    double excess = 0; ///< The area above the cut-off.

    /// Like a z-score: by area alone, a long and barely raised stretch would beat any exon.
    double rank() const { return excess / std::sqrt(region.length()); }
};

/// `weights` combine the source's rows into one value.
std::vector<FoundElement> elementsIn(const Region& piece, const RowSource& source, const std::vector<double>& weights,
                                     const Regions& excluded, double cutOff)
{
    // The weighted sum of all rows, kept as its changes, so that a run costs the same whatever its length.
    const size_t columns = (piece.length() + elementBin - 1) / elementBin;
    std::vector<double> partial(columns + 1);
    std::vector<double> change(columns + 2);
    std::vector<bool> barred(columns);
    const auto bar = [&](Position start, Position end) {
        std::fill(barred.begin() + (start - piece.start) / elementBin,
                  barred.begin() + (end - 1 - piece.start) / elementBin + 1, true);
    };
    source.read(piece, [&](size_t row, const ValueRuns& runs) {
        Position start = piece.start;
        double before = 0;
        for (const auto& [end, score] : runs) {
            if (std::isnan(score))
                bar(start, end);
            const double value = std::isnan(score) ? 0 : weights[row] * score;
            const auto [column, offset] = std::div(start - piece.start, elementBin);
            partial[column] += (value - before) * (elementBin - offset) / elementBin;
            change[column + 1] += value - before;
            before = value;
            start = end;
        }
    });
    for (const Region& exon : partsWithin(excluded, piece))
        bar(exon.start, exon.end);

    std::vector<FoundElement> found;
    double level = 0;
    for (size_t column = 0; column < columns; ++column) {
        level += change[column];
        const double value = level + partial[column];
        const Position start = piece.start + Position(column) * elementBin;
        const Position end = std::min(start + elementBin, piece.end);
        if (barred[column] || value <= cutOff)
            continue;
        if (found.empty() || found.back().region.end != start)
            found.push_back({{piece.chromosome, start, start}});
        found.back() = {{piece.chromosome, found.back().region.start, end},
                        found.back().sum + value * (end - start),
                        found.back().excess + (value - cutOff) * (end - start)};
    }
    return found;
}

QString nearestGene(const Genes& genes, const Region& region)
{
    constexpr Position reach = 200'000;
    const auto distance = [&](const Transcript* transcript) {
        return std::max({0, transcript->region.start - region.end, region.start - transcript->region.end});
    };
    const auto nearby = genes.overlapping({region.chromosome, region.start - reach, region.end + reach});
    return nearby.empty() ? QString() : std::ranges::min(nearby, {}, distance)->gene;
}

struct ListedElement {
    FoundElement found;
    QString topCellType;
    QString tiedNames;
};

/// The first elements, with their top cell types. With `isChosen`, only those where chosen ones alone are on top: a
/// difference in raw scores alone would favour whichever has the broadest peaks.
std::vector<ListedElement> listElements(std::span<const FoundElement> ranked, CellTypeJudge& judge,
                                        const std::function<bool(int row)>& isChosen, const Progress& progress)
{
    std::vector<ListedElement> listed;
    for (size_t count = mostElements; !ranked.empty() && listed.size() < mostElements; count *= 2) {
        const auto batch = ranked.first(std::min(count, ranked.size()));
        ranked = ranked.subspan(batch.size());
        Regions places(batch.size());
        std::ranges::transform(batch, places.begin(), &FoundElement::region);
        std::vector<std::optional<ListedElement>> kept(batch.size());
        for (size_t i = 0; !isChosen && i < batch.size(); ++i)
            kept[i] = ListedElement{batch[i], {}, {}};
        judge.judge(places, progress, [&](size_t i, const Standing& standing) {
            if (!isChosen || (!standing.top.empty() && std::ranges::all_of(standing.top, isChosen)))
                kept[i] =
                    ListedElement{batch[i], TopCellType(standing).verdict(judge.names()), judge.tiedNames(standing)};
        });
        for (const std::optional<ListedElement>& element : kept) {
            if (element && listed.size() < mostElements)
                listed.push_back(*element);
        }
    }
    return listed;
}

}

AnalysisResult findElements(const Workspace& workspace, const AnalysisOptions& options, const Progress& progress)
{
    const Dataset& data = *workspace.data;
    const ScoreModel model = chosenModel(workspace, options);
    const bool specific = !options.cellTypes.isEmpty();
    const std::vector<int> cellTypes = workspace.cellTypes(model);
    std::vector<double> weights{1};
    if (specific) {
        std::vector<bool> chosen(data.cellTypes.size());
        for (const QString& name : options.cellTypes)
            chosen[data.cellTypeIndex(name)] = true;
        const auto count =
            double(std::ranges::count_if(cellTypes, [&](int cellType) { return bool(chosen[cellType]); }));
        if (count == 0 || count == double(cellTypes.size()))
            throw Error("Choose some of the cell types that " + modelName(model)
                        + " scores, and leave some to compare them with.");
        weights.resize(cellTypes.size());
        std::ranges::transform(cellTypes, weights.begin(), [&](int cellType) {
            return chosen[cellType] ? 1 / count : -1 / (double(cellTypes.size()) - count);
        });
    }
    const double rootRho = model == ScoreModel::FitCons ? workspace.treeFit().grown.nodes[0].fit.rho : 0;
    const double cutOff = options.cutOff.value_or(model == ScoreModel::Canyon ? (specific ? 0.5 : 0.9)
                                                      : specific              ? rootRho / 2
                                                                              : std::min(2 * rootRho, 0.5));
    const RowSource source = specific ? workspace.rows(model, cellTypes)
                                      : RowSource::of({workspace.scores(model, {}, progress.part(0, 0.1))});
    const Regions excluded = options.outsideExons ? data.genes->exons() : Regions();
    if (options.outsideExons && excluded.empty())
        throw Error("To leave out exons, add a gene file with exons to the project.");

    const Regions pieces = cutIntoPieces(workspace.regionsWithData(), 10'000 * elementBin);
    std::vector<std::vector<FoundElement>> parts(pieces.size());
    parallelFor(pieces.size(), progress.part(0.1, 0.9),
                [&](size_t i) { parts[i] = elementsIn(pieces[i], source, weights, excluded, cutOff); });
    std::vector<FoundElement> all;
    for (const std::vector<FoundElement>& part : parts) {
        for (const FoundElement& element : part) {
            FoundElement* last = all.empty() ? nullptr : &all.back();
            if (last && last->region.chromosome == element.region.chromosome
                && last->region.end == element.region.start)
                *last = {{element.region.chromosome, last->region.start, element.region.end},
                         last->sum + element.sum,
                         last->excess + element.excess};
            else
                all.push_back(element);
        }
    }
    std::ranges::stable_sort(all, std::greater(), &FoundElement::rank);

    CellTypeJudge judge(workspace, model);
    std::function<bool(int)> isChosen;
    if (specific)
        isChosen = [&](int row) { return weights[row] > 0; };
    const std::vector<ListedElement> listed = listElements(all, judge, isChosen, progress.silent());

    const QString what = specific ? "score in " + listSome(options.cellTypes) + " exceeds the others' by "
                                  : scoreName(model, {}) + " score exceeds ";
    AnalysisResult result{"The " + what + formatNumber(cutOff) + " in " + countOf(double(all.size()), "element")
                              + (options.outsideExons ? " outside exons" : "")
                              + ". They are ranked by height and length.",
                          {},
                          {{"Rank", "Position", "Bases", specific ? "Mean difference" : "Mean score", "Nearest gene",
                            "Top cell type", "Tied between"},
                           {}}};
    const QString howMany = (listed.size() == mostElements ? "first " : "") + formatCount(double(listed.size()));
    if (specific)
        result.summary += " Listed are the " + howMany
            + " where no other cell type is on top too, and these stand out against their own scores elsewhere.";
    else if (listed.size() < all.size())
        result.summary += " The " + howMany + " are listed.";
    for (const auto& [element, topCellType, tiedNames] : listed) {
        result.places.push_back(element.region);
        result.table.rows.push_back({int(result.places.size()), data.genome.describe(element.region),
                                     element.region.length(), element.sum / element.region.length(),
                                     nearestGene(*data.genes, element.region), topCellType, tiedNames});
    }
    return result;
}

}
