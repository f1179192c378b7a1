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

/// Of every `spacing`-th base of the regions.
std::vector<int64_t> placesOfSample(const Regions& regions, int64_t spacing)
{
    std::vector<int64_t> places;
    int64_t sequenceStart = 0;
    int64_t toNext = 0;
    for (size_t i = 0; i < regions.size(); ++i) {
        if (i > 0 && regions[i].chromosome != regions[i - 1].chromosome)
            sequenceStart += regions[i - 1].end;
        for (; toNext < regions[i].length(); toNext += spacing)
            places.push_back(sequenceStart + regions[i].start + toNext);
        toNext -= regions[i].length();
    }
    return places;
}

TrainingSet::Mark markOf(float value, bool isContinuous)
{
    if (std::isnan(value))
        return TrainingSet::Missing;
    return !isContinuous && value > 0 ? TrainingSet::Present : TrainingSet::Absent;
}

struct TrainingChunk {
    FingerprintSet patterns;
    std::vector<double> weights;
    TrainingSet::Rows rows;
    std::vector<std::vector<float>> sample;
    int64_t spacing = 1;
    int64_t toNextSampled = 0; ///< In bases, from the start of the next region.

    void addToSample(std::vector<float>& column, const ValueRuns& runs, const Region& region) const
    {
        auto run = runs.begin();
        for (int64_t position = region.start + toNextSampled; position < region.end; position += spacing) {
            while (run->end <= position)
                ++run;
            column.push_back(run->value);
        }
    }

    void add(const std::vector<const Feature*>& features, const std::vector<size_t>& continuous,
             std::span<const int> cellTypes, const Region& region)
    {
        std::vector<ValueRuns> marks;
        std::vector<ValueRuns> values;
        for (const Feature* feature : features) {
            ValueRuns runs = feature->readPooled(cellTypes, region);
            addToSample(sample[marks.size()], runs, region);
            ValueRuns& own = marks.emplace_back();
            for (const auto& [end, value] : runs)
                appendRun(own, end, float(markOf(value, !feature->hasStates())));
            if (!feature->hasStates())
                values.push_back(std::move(runs));
        }
        toNextSampled = ((toNextSampled - region.length()) % spacing + spacing) % spacing;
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

    std::vector<TrainingChunk> read(groups.size(), {FingerprintSet(features.size()), {}, {}, {}});
    constexpr double sampledBases = 1 << 15;
    // Odd, so that it does not keep step with data in bins.
    const int64_t spacing = int64_t(totalLength(regions) / sampledBases) | 1;
    samplePlaces = placesOfSample(regions, spacing);
    int64_t basesBefore = 0;
    for (size_t i = 0; i < groups.size(); ++i) {
        read[i].sample.resize(features.size());
        read[i].spacing = spacing;
        read[i].toNextSampled = (spacing - basesBefore % spacing) % spacing;
        basesBefore += int64_t(totalLength(groups[i]));
    }
    parallelFor(groups.size(), progress, [&](size_t i) {
        Rows& rows = read[i].rows;
        rows.values.resize(continuous.size());
        for (const Region& region : groups[i]) {
            progress.check();
            read[i].add(features, continuous, cellTypes, region);
        }
        rows = Rows(rows); // sheds spare capacity
    });
    sample.resize(features.size());
    for (TrainingChunk& chunk : read) {
        for (size_t j = 0; j < sample.size(); ++j)
            sample[j].insert(sample[j].end(), chunk.sample[j].begin(), chunk.sample[j].end());
        for (size_t local = 0; local < chunk.patterns.size(); ++local) {
            chunk.rows.patternIds.push_back(patterns.add(chunk.patterns[local]));
            patternWeights.resize(patterns.size());
            patternWeights[chunk.rows.patternIds.back()] += chunk.weights[local];
        }
        if (!continuous.empty())
            chunks.push_back(std::move(chunk.rows));
    }
}

TrainingSet TrainingSet::thinned(size_t bases) const
{
    TrainingSet thin(sample.size());
    thin.names = names;
    thin.continuous = continuous;
    Rows rows;
    rows.values.resize(continuous.size());
    std::vector<Level> levels(sample.size());
    const size_t sampled = sample.front().size();
    for (size_t i = 0; i < sampled; i += sampled / bases + 1) {
        for (size_t j = 0; j < levels.size(); ++j)
            levels[j] = markOf(sample[j][i], std::ranges::count(continuous, j) > 0);
        if (std::ranges::max(levels) == Missing)
            continue;
        const uint32_t id = thin.patterns.add(levels);
        thin.patternWeights.resize(thin.patterns.size());
        ++thin.patternWeights[id];
        rows.pattern.push_back(uint16_t(id));
        rows.weight.push_back(1);
        for (size_t j = 0; j < continuous.size(); ++j)
            rows.values[j].push_back(levels[continuous[j]] == Missing ? 0 : sample[continuous[j]][i]);
    }
    rows.patternIds.resize(thin.patterns.size());
    std::iota(rows.patternIds.begin(), rows.patternIds.end(), 0);
    if (!continuous.empty())
        thin.chunks.push_back(std::move(rows));
    return thin;
}

TrainingSet TrainingSet::withoutValues() const
{
    TrainingSet peaks(sample.size());
    peaks.names = names;
    peaks.patterns = patterns;
    peaks.patternWeights = patternWeights;
    peaks.sample = sample;
    for (const size_t j : continuous)
        std::ranges::replace_if(peaks.sample[j], [](float value) { return !std::isnan(value); }, 0.0F);
    return peaks;
}

double TrainingSet::sites() const
{
    return std::accumulate(patternWeights.begin(), patternWeights.end(), 0.0);
}

}
