#include "model/features/Fingerprints.h"

#include <numeric>

namespace fitcanyon {
namespace {

/// Symbols for states start after these two. For values, a symbol is the level itself.
enum GapSymbol : uint32_t { MissingSymbol, UncoveredSymbol, FirstStateSymbol };

/// A binary search without branches.
uint32_t cutsReached(std::span<const float> cuts, float value)
{
    size_t first = 0;
    for (size_t left = cuts.size(); left > 1; left -= left / 2)
        first += left / 2 * (cuts[first + left / 2] <= value);
    return uint32_t(first + (!cuts.empty() && cuts[first] <= value));
}

}

uint32_t FingerprintSet::add(std::span<const Level> levels)
{
    uint64_t hash = 0;
    for (size_t feature = 0; feature < levels.size(); ++feature)
        hash += hashOf(feature, levels[feature]);
    return add(hash, [&](std::span<Level> into) { std::ranges::copy(levels, into.begin()); });
}

void FingerprintRuns::combine(uint32_t sharedId, uint32_t ownId, std::span<Level> levels) const
{
    std::ranges::transform(shared[sharedId], own[ownId], levels.begin(), std::bit_or<Level>());
}

FingerprintReader::FingerprintReader(const std::vector<const Feature*>& features, std::vector<FeatureLevels> levels,
                                     const std::vector<int>& cellTypes, const LevelMerger& merged)
    : m_levels(std::move(levels)), m_own(cellTypes.size())
{
    for (size_t index = 0; index < features.size(); ++index) {
        if (!features[index] || !features[index]->perCellType) {
            addFeature(m_shared, features[index], index, 0, merged);
            continue;
        }
        for (size_t cell = 0; cell < cellTypes.size(); ++cell)
            addFeature(m_own[cell], features[index], index, cellTypes[cell], merged);
    }
}

void FingerprintReader::addFeature(std::vector<Column>& columns, const Feature* feature, size_t index, int cellType,
                                   const LevelMerger& merged) const
{
    const Track* track = feature ? feature->source(cellType).track.get() : nullptr;
    std::vector<Level> levels{unassayedLevel};
    if (track && feature->hasStates()) {
        std::vector<Level> levelOfState;
        for (const QString& state : feature->states)
            levelOfState.push_back(m_levels[index].levelOfState(state));
        levels = {missingLevel,
                  std::isnan(feature->uncovered) ? missingLevel : levelOfState[size_t(feature->uncovered)]};
        for (const int state : feature->source(cellType).stateOfCode)
            levels.push_back(state < 0 ? missingLevel : levelOfState[state]);
    } else if (track) {
        levels.resize(m_levels[index].cuts.size() + 2);
        std::iota(levels.begin(), levels.end(), 0);
    }
    for (Level& level : levels)
        level = merged ? merged(index, level) : level;
    auto column = std::ranges::find(columns, track, &Column::track);
    if (column == columns.end() || (track && !feature->hasStates()))
        column = columns.insert(columns.end(), {feature, track, index, {}, std::vector<uint64_t>(levels.size())});
    for (size_t symbol = 0; symbol < levels.size(); ++symbol)
        column->hashOfSymbol[symbol] += FingerprintSet::hashOf(index, levels[symbol]);
    column->levelOfSymbol.emplace_back(index, std::move(levels));
}

IdRuns FingerprintReader::symbols(const Column& column, const Query& region) const
{
    if (!column.track)
        return {{region.end, 0}};
    const Feature& feature = *column.feature;
    const ValueRuns raw = column.track->read(region);
    IdRuns runs(raw.size());
    // Whether the levels change cannot be predicted, so runs are joined without a branch.
    const auto convert = [&](auto symbolOf) {
        size_t last = 0;
        uint64_t before = column.hashOfSymbol[symbolOf(raw.front().value)];
        for (const auto& [end, value] : raw) {
            const uint32_t symbol = symbolOf(value);
            last += std::exchange(before, column.hashOfSymbol[symbol]) != column.hashOfSymbol[symbol];
            runs[last] = {end, symbol};
        }
        runs.resize(last + 1);
    };
    if (feature.hasStates()) {
        const uint32_t gap = feature.hasData[region.chromosome] ? UncoveredSymbol : MissingSymbol;
        convert([&](float code) {
            return code >= 0 ? FirstStateSymbol + uint32_t(code) : std::isnan(code) ? gap : uint32_t(MissingSymbol);
        });
    } else {
        const FeatureLevels& levels = m_levels[column.firstFeature];
        const std::vector<float> cuts(levels.cuts.begin(), levels.cuts.end());
        const uint32_t gap = levels.levelOfValue(feature.interpret({}, region.chromosome, NAN));
        convert([&](float value) {
            return std::isnan(value) ? gap : value == statedMissing ? missingLevel : 1 + cutsReached(cuts, value);
        });
    }
    return runs;
}

IdRuns FingerprintReader::read(const std::vector<Column>& columns, const Query& region, FingerprintSet& set) const
{
    std::vector<IdRuns> runs;
    std::vector<const Run<uint32_t>*> current;
    uint64_t hash = 0;
    size_t most = 1;
    Position end = region.end;
    for (const Column& column : columns) {
        current.push_back(runs.emplace_back(symbols(column, region)).data());
        hash += column.hashOfSymbol[current.back()->value];
        end = std::min(end, current.back()->end);
        most += runs.back().size();
    }
    const auto fill = [&](std::span<Level> levels) {
        for (size_t i = 0; i < columns.size(); ++i) {
            for (const auto& [feature, levelOfSymbol] : columns[i].levelOfSymbol)
                levels[feature] = levelOfSymbol[current[i]->value];
        }
    };
    IdRuns result;
    result.reserve(most);
    for (;;) {
        appendRun(result, end, set.add(hash, fill));
        if (end == region.end)
            return result;
        const Position reached = std::exchange(end, region.end);
        for (size_t i = 0; i < columns.size(); ++i) {
            if (current[i]->end == reached) {
                hash += columns[i].hashOfSymbol[current[i][1].value] - columns[i].hashOfSymbol[current[i]->value];
                ++current[i];
            }
            end = std::min(end, current[i]->end);
        }
    }
}

void FingerprintReader::read(const Query& region, FingerprintRuns& into) const
{
    into.sharedRuns = readShared(region, into.shared);
    into.ownRuns.resize(m_own.size());
    for (size_t cell = 0; cell < m_own.size(); ++cell)
        into.ownRuns[cell] = readOwn(cell, region, into.own);
}

}
