#include "model/scores/RowSource.h"

#include "model/core/Parallel.h"

#include <numeric>

namespace fitcanyon {
namespace {

constexpr Position longestRead = 1 << 18;

/// Items that lie close enough to be read as one region.
struct Neighbourhood {
    Region region;
    std::span<const uint32_t> items;
};

std::vector<Neighbourhood> neighbourhoodsOf(std::span<const Region> items, std::span<const uint32_t> sorted)
{
    // Starting a read costs about as much as this many bases.
    constexpr Position bridgedGap = 20'000;
    std::vector<Neighbourhood> groups;
    for (size_t i = 0; i < sorted.size(); ++i) {
        const Region& item = items[sorted[i]];
        Neighbourhood* last = groups.empty() ? nullptr : &groups.back();
        if (last && last->region.chromosome == item.chromosome && item.start < last->region.end + bridgedGap
            && item.end - last->region.start <= longestRead)
            *last = {{item.chromosome, last->region.start, std::max(last->region.end, item.end)},
                     {last->items.data(), last->items.size() + 1}};
        else
            groups.push_back({item, sorted.subspan(i, 1)});
    }
    return groups;
}

/// The items' bases, if they are variants or hardly longer; otherwise none.
std::vector<Position> fewSitesOf(std::span<const Region> items, const Neighbourhood& group)
{
    constexpr size_t basesPerItem = 4;
    std::vector<Position> sites;
    for (const uint32_t item : group.items) {
        const Position start = std::max(items[item].start, sites.empty() ? 0 : sites.back() + 1);
        for (Position position = start; position < items[item].end; ++position) {
            if (sites.size() == basesPerItem * group.items.size())
                return {};
            sites.push_back(position);
        }
    }
    return sites;
}

/// `run` is the one that holds the region's start.
Statistics statisticsFrom(const Run<float>* run, const Region& region)
{
    Statistics statistics;
    double sum = 0;
    for (Position start = region.start; start < region.end; start = run++->end) {
        const Position length = std::min(run->end, region.end) - start;
        if (!std::isnan(run->value)) {
            statistics.add(run->value, float(length));
            sum += double(run->value) * length;
        }
    }
    statistics.sum = float(sum);
    return statistics;
}

}

RowSource RowSource::of(const std::vector<ScoreFunction>& functions)
{
    return {functions.size(), [functions](const Query& region, const Visitor& visit) {
                for (size_t row = 0; row < functions.size(); ++row)
                    visit(row, functions[row](region));
            }};
}

void forEachStatistic(const RowSource& source, std::span<const Region> items, const Progress& progress,
                      const std::function<void(size_t, size_t, const Statistics&)>& visit)
{
    std::vector<uint32_t> sorted(items.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::erase_if(sorted, [&](uint32_t item) { return items[item].isEmpty(); });
    const auto place = [&](uint32_t item) { return std::pair(items[item].chromosome, items[item].start); };
    if (!std::ranges::is_sorted(sorted, {}, place))
        std::ranges::sort(sorted, {}, place);

    const std::vector<Neighbourhood> groups = neighbourhoodsOf(items, sorted);
    parallelFor(groups.size(), progress, [&](size_t index) {
        const Neighbourhood& group = groups[index];
        if (group.region.length() <= longestRead) {
            const std::vector<Position> sites = fewSitesOf(items, group);
            source.read({group.region, sites}, [&](size_t row, const ValueRuns& runs) {
                const Run<float>* run = runs.data();
                for (const uint32_t item : group.items) {
                    while (run->end <= items[item].start)
                        ++run;
                    visit(item, row, statisticsFrom(run, items[item]));
                }
            });
            return;
        }
        // One long item, read in pieces.
        const Regions pieces = cutIntoPieces({group.region}, longestRead);
        std::vector<Statistics> parts(pieces.size() * source.rows);
        parallelFor(pieces.size(), groups.size() == 1 ? progress : progress.silent(), [&](size_t piece) {
            source.read(pieces[piece], [&](size_t row, const ValueRuns& runs) {
                parts[row * pieces.size() + piece] = statisticsFrom(runs.data(), pieces[piece]);
            });
        });
        for (size_t row = 0; row < source.rows; ++row) {
            Statistics whole;
            for (const Statistics& part : std::span(parts).subspan(row * pieces.size(), pieces.size())) {
                if (part.bases > 0)
                    whole.add(part);
            }
            visit(group.items.front(), row, whole);
        }
    });
}

std::vector<Statistics> statisticsOf(const ScoreFunction& scores, std::span<const Region> items,
                                     const Progress& progress)
{
    std::vector<Statistics> all(items.size());
    forEachStatistic(RowSource::of({scores}), items, progress,
                     [&](size_t item, size_t, const Statistics& statistics) { all[item] = statistics; });
    return all;
}

}
