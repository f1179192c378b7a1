#include "model/features/Feature.h"

#include "model/core/Json.h"

namespace fitcanyon {
namespace {

/// The shortest decimal number above `below` and up to `atMost`.
double roundCut(double below, double atMost)
{
    for (int digits = 1; digits < 9; ++digits) {
        const double step = std::pow(10.0, std::floor(std::log10(std::max(std::abs(atMost), 1e-30))) + 1 - digits);
        const double cut = QString::number(std::floor(atMost / step + 1e-9) * step, 'g', 9).toDouble();
        if (cut > below)
            return cut;
    }
    return atMost;
}

/// The runs of a region, with NaN in `gaps`, which lie within it.
ValueRuns blankedOut(const ValueRuns& runs, const Region& region, const Regions& gaps)
{
    std::vector<Run<bool>> isGap;
    for (const Region& gap : gaps) {
        if (gap.start > region.start)
            isGap.push_back({gap.start, false});
        isGap.push_back({gap.end, true});
    }
    isGap.push_back({region.end, false});
    ValueRuns blanked;
    forEachJointRun(region.start, runs, isGap, [&](Position, Position end, float value, bool inGap) {
        appendRun(blanked, end, inGap ? NAN : value);
    });
    return blanked;
}

}

FeatureLevels FeatureLevels::fromCuts(const QString& name, bool ordered, const std::vector<double>& cuts)
{
    FeatureLevels result{name, ordered, {}, cuts, {}};
    for (size_t i = 0; i <= cuts.size(); ++i) {
        const QString from = i > 0 ? QString::number(cuts[i - 1]) : QString();
        const QString to = i < cuts.size() ? QString::number(cuts[i]) : QString();
        result.levels << (cuts.empty()         ? "any value"
                              : from.isEmpty() ? "< " + to
                              : to.isEmpty()   ? "≥ " + from
                                               : from + " to " + to);
    }
    return result;
}

Level FeatureLevels::levelOfValue(float value) const
{
    // As floats, so that a value typed like a cut is at that cut.
    return std::isnan(value) ? missingLevel
                             : Level(1 + std::ranges::count_if(cuts, [&](double cut) { return float(cut) <= value; }));
}

Level FeatureLevels::levelOfState(const QString& state) const
{
    for (int i = 0; i < levels.size(); ++i) {
        if (members.empty() ? levels[i] == state : members[i].contains(state))
            return Level(i + 1);
    }
    return unknownLevel;
}

QString FeatureLevels::nameOf(int level) const
{
    return level == missingLevel  ? "no data"
        : level == unassayedLevel ? "not assayed"
                                  : levels.value(level - 1, "a state new to the model");
}

ValueRuns Feature::read(const Source& from, const Query& region) const
{
    if (!from.track)
        return {{region.end, NAN}};
    ValueRuns runs;
    for (const auto& [end, raw] : from.track->read(region))
        appendRun(runs, end, interpret(from, region.chromosome, raw));
    const Regions inGaps = gaps ? partsWithin(*gaps, region) : Regions();
    return inGaps.empty() ? runs : blankedOut(runs, region, inGaps);
}

ValueRuns Feature::readPooled(std::span<const int> cellTypes, const Query& region) const
{
    if (!perCellType || cellTypes.size() == 1)
        return read(perCellType ? cellTypes[0] : 0, region);
    if (cellTypes.empty())
        return {{region.end, NAN}};
    if (pooled.track
        && std::ranges::count_if(cellTypes, [&](int cellType) { return isAssayedIn(cellType); })
            == std::ranges::count_if(sources, [](const Source& one) { return one.track != nullptr; }))
        return read(pooled, region);
    const size_t half = cellTypes.size() / 2;
    ValueRuns runs;
    forEachJointRun(region.start, readPooled(cellTypes.first(half), region),
                    readPooled(cellTypes.subspan(half), region),
                    [&](Position, Position end, float a, float b) { appendRun(runs, end, std::fmax(a, b)); });
    return runs;
}

std::vector<HistogramBar> Feature::histogram() const
{
    std::map<float, double> bases;
    for (const Source& from : sources) {
        for (const HistogramBar& bar : from.track ? from.track->histogram() : std::vector<HistogramBar>())
            bases[bar.value] += bar.bases;
    }
    double total = 0;
    for (const auto& entry : bases)
        total += entry.second;
    // Gaps that mean zero are most of such a track; their exact number does not move a cut.
    if (!std::isnan(uncovered))
        bases[uncovered] += total;
    std::vector<HistogramBar> bars;
    for (const auto& [value, count] : bases)
        bars.push_back({value, count});
    return bars;
}

QString Feature::digest(const std::vector<int>& cellTypes) const
{
    QStringList tracks;
    for (const int cellType : perCellType ? cellTypes : std::vector{0}) {
        const Source& from = source(cellType);
        QStringList names;
        for (const int state : from.stateOfCode)
            names << states.value(state);
        tracks << (from.track ? from.track->digest() + names.join('\n') : QString());
    }
    std::vector<int> chromosomes;
    for (int chromosome = 0; chromosome < int(hasData.size()); ++chromosome) {
        if (hasData[chromosome])
            chromosomes.push_back(chromosome);
    }
    return digestOf(name, int(kind), ordered, std::isnan(uncovered), chromosomes, tracks);
}

std::vector<double> quantileCuts(const std::vector<HistogramBar>& histogram, int count)
{
    double left = 0;
    for (const HistogramBar& bar : histogram)
        left += bar.bases;
    std::vector<double> cuts;
    double inBin = 0;
    for (size_t i = 1; i < histogram.size() && int(cuts.size()) + 1 < count; ++i) {
        inBin += histogram[i - 1].bases;
        const int binsLeft = count - int(cuts.size());
        if (inBin + histogram[i].bases / 2 < left / binsLeft && int(histogram.size() - i) >= binsLeft)
            continue;
        const double topOfPrevious = histogram[i - 1].value + std::abs(histogram[i - 1].value) / 128;
        cuts.push_back(
            roundCut(std::min<double>(topOfPrevious, histogram[i].value - std::abs(histogram[i].value) / 128),
                     histogram[i].value));
        if (cuts.size() > 1 && cuts.back() <= cuts[cuts.size() - 2])
            cuts.pop_back();
        left -= std::exchange(inBin, 0);
    }
    return cuts;
}

}
