#include "model/tree/LevelChoice.h"

#include "model/core/Parallel.h"
#include "model/features/GeneFeatures.h"
#include "model/tree/Cuts.h"

#include <numeric>

namespace fitcanyon {
namespace {

std::vector<Summary> summariesByLevel(const Summarised& data)
{
    std::vector<Summary> byLevel(data.features[0].levels.size() + 1);
    for (size_t row = 0; row < data.table->size(); ++row)
        byLevel[data.table->fingerprintOf(row)[0]].add(data.table->summary(row));
    return byLevel;
}

/// Where each group but the first starts, by dynamic programming. Fewer than `count` groups if the sites run out.
std::vector<size_t> bestGroups(const Insight& insight, std::span<const Summary> bins, const InsightFit& all,
                               size_t count, const Progress& progress)
{
    const size_t size = bins.size();
    std::vector<std::vector<double>> likelihood(size, std::vector<double>(size + 1, -INFINITY));
    parallelFor(size, progress, [&](size_t first) {
        Summary group;
        for (size_t end = first + 1; end <= size; ++end) {
            group.add(bins[end - 1]);
            if (insight.sites(group) >= fewestSitesInClass)
                likelihood[first][end] = insight.fit(group, all).logLikelihood;
        }
    });

    struct Grouping {
        double likelihood = -INFINITY;
        std::vector<size_t> starts;
    };
    std::vector<Grouping> upTo(size + 1);
    for (size_t end = 1; end <= size; ++end)
        upTo[end].likelihood = likelihood[0][end];
    for (size_t groups = 2; groups <= count; ++groups) {
        std::vector<Grouping> next(size + 1);
        for (size_t end = 2; end <= size; ++end) {
            for (size_t start = 1; start < end; ++start) {
                if (const double total = upTo[start].likelihood + likelihood[start][end];
                    total > next[end].likelihood) {
                    next[end] = {total, upTo[start].starts};
                    next[end].starts.push_back(start);
                }
            }
        }
        if (!std::isfinite(next[size].likelihood))
            break;
        upTo = next;
    }
    return upTo[size].starts;
}

}

FeatureLevels fineSignalLevels(const Feature& feature)
{
    const std::vector<HistogramBar> histogram = feature.histogram();
    std::vector<double> cuts = quantileCuts(histogram, fineSignalBins - 4);
    // What matters of a signal is often its top percent, so the last bin is divided again.
    std::vector<HistogramBar> top = histogram;
    std::erase_if(top, [&](const HistogramBar& bar) { return !cuts.empty() && bar.value < float(cuts.back()); });
    for (const double cut : quantileCuts(top, 5)) {
        if (cuts.empty() || cut > cuts.back())
            cuts.push_back(cut);
    }
    return FeatureLevels::fromCuts(feature.name, feature.ordered, cuts);
}

FeatureLevels chooseSignalLevels(const Summarised& fine, int count, const Progress& progress)
{
    const std::vector<Summary> byLevel = summariesByLevel(fine);
    const FeatureLevels& bins = fine.features[0];
    std::vector<double> cuts;
    for (const size_t start :
         bestGroups(fine.insight, std::span(byLevel).subspan(1), fine.root().second, count, progress))
        cuts.push_back(bins.cuts[start - 1]);
    return FeatureLevels::fromCuts(bins.name, bins.ordered, cuts);
}

FeatureLevels chooseSpliceLevels(const Summarised& fine, const Progress& progress)
{
    // An offset's ρ is then known to about ±0.1.
    constexpr double fewestSitesPerOffset = 30'000;
    const std::vector<Summary> byLevel = summariesByLevel(fine);
    const QStringList& states = spliceStates();
    std::vector<int> offsets(states.size() - 2);
    std::iota(offsets.begin(), offsets.end(), 1);
    Summary intronic;
    for (const int state : offsets)
        intronic.add(byLevel[state + 1]);
    if (fine.insight.sites(intronic) < fewestSitesPerOffset * double(offsets.size()))
        return defaultSpliceLevels();

    const InsightFit all = fine.insight.fit(intronic, fine.root().second);
    std::vector<double> rho(states.size());
    for (const int state : offsets)
        rho[state] = fine.insight.fit(byLevel[state + 1], all).rho;
    std::ranges::stable_sort(offsets, {}, [&](int state) { return rho[state]; });
    std::vector<Summary> sorted(offsets.size());
    std::ranges::transform(offsets, sorted.begin(), [&](int state) { return byLevel[state + 1]; });

    FeatureLevels levels = defaultSpliceLevels();
    levels.members = {{states.front()}, {}, {}, {states.back()}};
    const std::vector<size_t> starts = bestGroups(fine.insight, sorted, all, levels.members.size(), progress);
    for (size_t i = 0; i < offsets.size(); ++i)
        levels.members[std::ranges::upper_bound(starts, i) - starts.begin()] << states[offsets[i]];
    return levels;
}

}
