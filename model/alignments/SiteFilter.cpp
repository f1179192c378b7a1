#include "model/alignments/SiteFilter.h"

#include "model/formats/MafReader.h"

namespace fitcanyon {
namespace {

constexpr int baseC = 1;
constexpr int baseG = 2;

}

ColumnRules::ColumnRules(int outgroups, bool needsSecondOutgroup) : columns(size_t(unalignedColumn) + 1)
{
    for (size_t index = 0; index < twiceAlignedColumn; ++index) {
        Column& column = columns[index] = {ColumnPattern(index % patternCount(outgroups))};
        if (baseInPattern(column.pattern, 1) == noBase)
            column.status = SiteStatus::Unaligned;
        else if (needsSecondOutgroup && outgroupsAligned(column.pattern, outgroups) < 2)
            column.status = SiteStatus::Unrooted;
        for (int species = 0; species <= outgroups; ++species) {
            column.speciesWithC |= (baseInPattern(column.pattern, species) == baseC) << species;
            column.speciesWithG |= (baseInPattern(column.pattern, species) == baseG) << species;
        }
    }
    columns[twiceAlignedColumn] = {twiceAlignedColumn, SiteStatus::AlignedTwice};
    columns[unalignedColumn] = {unalignedColumn, SiteStatus::Unaligned};
}

FilteredSites::FilteredSites(std::vector<ColumnPattern> columns, std::vector<SiteStatus> coverage,
                             std::vector<AlleleObservation> observations, const ColumnRules& rules, bool dropCpG)
    : referenceBases(packBases(Position(columns.size()),
                               [&](Position at) { return columns[at] < twiceAlignedColumn ? columns[at] : 0; })),
      patterns(std::move(columns)),
      status(std::move(coverage))
{
    for (size_t i = 0; i < patterns.size(); ++i) {
        const ColumnRules::Column& column = rules.columns[patterns[i]];
        patterns[i] = column.pattern;
        status[i] = column.status == SiteStatus::Monomorphic ? status[i] : column.status;
    }
    std::ranges::stable_sort(observations, {}, &AlleleObservation::position);
    for (auto first = observations.begin(); first != observations.end();) {
        const auto last = std::find_if(first, observations.end(),
                                       [&](const AlleleObservation& o) { return o.position != first->position; });
        applyObservations({first, last});
        first = last;
    }
    if (dropCpG)
        dropCpGs(rules);
    std::erase_if(segregating,
                  [&](const SegregatingSite& site) { return status[site.position] != SiteStatus::Polymorphic; });
}

void FilteredSites::applyObservations(std::span<const AlleleObservation> atOneBase)
{
    const Position position = atOneBase.front().position;
    if (status[position] != SiteStatus::Monomorphic)
        return;
    const int reference = baseInPattern(patterns[position], 0);
    std::array<float, noBase + 1> frequencies{};
    std::optional<int> stated;
    bool isIndel = false;
    bool isListed = false;
    for (const AlleleObservation& observation : atOneBase) {
        isIndel |= observation.isIndel;
        if (observation.isIndel)
            continue;
        stated = observation.reference;
        isListed |= observation.reference == reference || observation.alternative == reference;
        // The larger, not the sum, so that a repeated row changes nothing.
        frequencies[observation.alternative] = std::max(frequencies[observation.alternative], observation.frequency);
    }
    comparedReferences += stated.has_value();
    otherReferences += stated && !isListed;
    swappedReferences += isListed && stated != reference;
    const float rest = 1 - frequencies[0] - frequencies[1] - frequencies[2] - frequencies[3];
    frequencies[stated.value_or(reference)] += rest > 3e-7F ? rest : 0;
    std::array<uint8_t, 4> order{0, 1, 2, 3};
    std::ranges::stable_sort(order, std::greater(), [&](uint8_t base) { return frequencies[base]; });

    if (isIndel)
        status[position] = SiteStatus::Indel;
    else if (!isListed || stated == noBase)
        status[position] = SiteStatus::OtherReference;
    else if (frequencies[order[2]] > 0)
        status[position] = SiteStatus::ManyAlleles;
    else if (frequencies[order[1]] > 0)
        status[position] = SiteStatus::Polymorphic;
    if (status[position] == SiteStatus::Polymorphic)
        segregating.push_back({position, order[0], order[1], frequencies[order[1]]});
    else if (status[position] == SiteStatus::Monomorphic)
        patterns[position] += order[0] - reference;
}

void FilteredSites::dropCpGs(const ColumnRules& rules)
{
    auto site = segregating.begin();
    uint8_t previousC = 0;
    for (size_t i = 0; i < patterns.size(); ++i) {
        uint8_t withC = rules.columns[patterns[i]].speciesWithC;
        uint8_t withG = rules.columns[patterns[i]].speciesWithG;
        if (site != segregating.end() && size_t(site->position) == i) {
            withC |= site->major == baseC || site->minor == baseC;
            withG |= site->major == baseG || site->minor == baseG;
            ++site;
        }
        if (previousC & withG) {
            for (const size_t inPair : {i - 1, i})
                status[inPair] = status[inPair] <= SiteStatus::Polymorphic ? SiteStatus::CpG : status[inPair];
        }
        previousC = withC;
    }
}

std::vector<Run<int32_t>> FilteredSites::statusRuns() const
{
    const auto isDropped = [](SiteStatus one) { return one > SiteStatus::Polymorphic && one != SiteStatus::CpG; };
    std::vector<Run<int32_t>> runs;
    for (auto first = status.begin(); first != status.end();) {
        const SiteStatus kind = *first;
        first = isDropped(kind) ? std::find_if(first, status.end(), [&](SiteStatus one) { return one != kind; })
                                : std::find_if(first, status.end(), isDropped);
        runs.push_back({Position(first - status.begin()), int32_t(isDropped(kind) ? kind : SiteStatus::Monomorphic)});
    }
    return runs;
}

}
