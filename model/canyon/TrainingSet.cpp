#include "model/canyon/TrainingSet.h"

#include "model/core/Parallel.h"

#include <numeric>

namespace fitcanyon {
namespace {

/// Calls `visit(bases, values)` for each stretch in which all the lists are constant.
template <class Visit>
void forEachStretchOf(const std::vector<ValueRuns>& lists, const Region& region, Visit visit)
{
    std::vector<const Run<float>*> current(lists.size());
    std::ranges::transform(lists, current.begin(), [](const ValueRuns& runs) { return runs.data(); });
    std::vector<float> values(lists.size());
    for (Position start = region.start; start < region.end;) {
        Position end = region.end;
        for (size_t i = 0; i < lists.size(); ++i) {
            current[i] += current[i]->end == start;
            end = std::min(end, current[i]->end);
            values[i] = current[i]->value;
        }
        visit(Span{start, end}, values);
        start = end;
    }
}

struct TrainingChunk {
    FingerprintSet patterns;
    std::vector<double> weights;
    TrainingSet::Rows rows;

    void add(const std::vector<const Feature*>& features, const std::vector<size_t>& continuous,
             std::span<const int> cellTypes, const Region& region)
    {
        std::vector<ValueRuns> marks;
        std::vector<ValueRuns> values;
        for (const Feature* feature : features) {
            ValueRuns runs = feature->readPooled(cellTypes, region);
            ValueRuns& own = marks.emplace_back();
            for (const auto& [end, value] : runs)
                appendRun(own, end,
                          float(std::isnan(value)                       ? TrainingSet::Missing
                                    : feature->hasStates() && value > 0 ? TrainingSet::Present
                                                                        : TrainingSet::Absent));
            if (!feature->hasStates())
                values.push_back(std::move(runs));
        }
        ValueRuns& ids = values.emplace_back();
        std::vector<Level> levels(features.size());
        forEachStretchOf(marks, region, [&](Span span, const std::vector<float>& here) {
            std::ranges::copy(here, levels.begin());
            if (std::ranges::max(levels) == TrainingSet::Missing)
                return ids.push_back({span.end, NAN});
            const uint32_t id = patterns.add(levels);
            weights.resize(patterns.size());
            weights[id] += span.length();
            ids.push_back({span.end, float(id)});
        });
        if (continuous.empty())
            return;
        forEachStretchOf(values, region, [&](Span span, const std::vector<float>& here) {
            if (std::isnan(here.back()))
                return;
            rows.pattern.push_back(uint16_t(here.back()));
            rows.weight.push_back(uint16_t(span.length()));
            for (size_t i = 0; i < continuous.size(); ++i)
                rows.values[i].push_back(std::isnan(here[i]) ? 0 : here[i]);
        });
    }
};

}

TrainingSet::TrainingSet(const std::vector<const Feature*>& features, std::span<const int> cellTypes,
                         const Regions& regions, const Progress& progress)
    : patterns(features.size())
{
    for (const Feature* feature : features) {
        if (!feature->hasStates())
            continuous.push_back(names.size());
        names << feature->name;
    }
    // So few that a row's pattern and weight fit in 16 bits.
    const Position basesPerChunk = continuous.empty() ? 250'000 : 60'000;
    std::vector<Regions> groups(1);
    Position inGroup = 0;
    for (const Region& piece : cutIntoPieces(regions, basesPerChunk)) {
        inGroup += piece.length();
        if (inGroup > basesPerChunk) {
            groups.emplace_back();
            inGroup = piece.length();
        }
        groups.back().push_back(piece);
    }

    std::vector<TrainingChunk> read(groups.size(), {FingerprintSet(features.size()), {}, {}});
    parallelFor(groups.size(), progress, [&](size_t i) {
        Rows& rows = read[i].rows;
        rows.values.resize(continuous.size());
        for (const Region& region : groups[i]) {
            progress.check();
            read[i].add(features, continuous, cellTypes, region);
        }
        rows = Rows(rows); // sheds spare capacity
    });
    for (TrainingChunk& chunk : read) {
        for (size_t local = 0; local < chunk.patterns.size(); ++local) {
            chunk.rows.patternIds.push_back(patterns.add(chunk.patterns[local]));
            patternWeights.resize(patterns.size());
            patternWeights[chunk.rows.patternIds.back()] += chunk.weights[local];
        }
        if (!continuous.empty())
            chunks.push_back(std::move(chunk.rows));
    }
}

double TrainingSet::sites() const
{
    return std::accumulate(patternWeights.begin(), patternWeights.end(), 0.0);
}

}
