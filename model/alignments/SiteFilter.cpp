#include "model/alignments/SiteFilter.h"

#include "model/formats/MafReader.h"

namespace fitcanyon {

const char* describeSiteStatus(SiteStatus status)
{
    constexpr std::array<const char*, size_t(SiteStatus::Count)> names{"monomorphic",
                                                                       "polymorphic",
                                                                       "not aligned to the nearest outgroup",
                                                                       "aligned twice",
                                                                       "not callable, or not covered by the VCF",
                                                                       "filtered record",
                                                                       "indel",
                                                                       "no calls",
                                                                       "REF differs from the alignment",
                                                                       "more than two alleles",
                                                                       "CpG"};
    return names[size_t(status)];
}

FilteredSites::FilteredSites(std::vector<ColumnPattern> columns, std::vector<AlleleObservation> observations,
                             const Regions& covered, int outgroups, bool dropCpG)
    : patterns(std::move(columns)), status(patterns.size(), SiteStatus::NotCovered)
{
    for (const Region& region : covered)
        std::fill(status.begin() + region.start, status.begin() + region.end, SiteStatus::Monomorphic);
    for (size_t i = 0; i < patterns.size(); ++i) {
        if (patterns[i] >= twiceAlignedColumn || patterns[i] / 4 % 5 == noBase)
            status[i] = patterns[i] == twiceAlignedColumn ? SiteStatus::AlignedTwice : SiteStatus::Unaligned;
    }
    std::ranges::stable_sort(observations, {}, &AlleleObservation::position);
    for (auto first = observations.begin(); first != observations.end();) {
        const auto last = std::find_if(first, observations.end(),
                                       [&](const AlleleObservation& o) { return o.position != first->position; });
        applyObservations({first, last});
        first = last;
    }
    if (dropCpG)
        dropCpGs(outgroups);
    std::erase_if(segregating,
                  [&](const SegregatingSite& site) { return status[site.position] != SiteStatus::Polymorphic; });
}

void FilteredSites::applyObservations(std::span<const AlleleObservation> atOneBase)
{
    const Position position = atOneBase.front().position;
    if (status[position] != SiteStatus::Monomorphic)
        return;
    const int reference = baseInPattern(patterns[position], 0);
    std::array<float, 4> frequencies{};
    std::array<bool, 4> kinds{};
    bool differs = false;
    for (const AlleleObservation& observation : atOneBase) {
        kinds[observation.kind] = true;
        if (observation.kind == AlleleObservation::Substitution) {
            differs |= observation.reference != reference;
            // The larger, not the sum, so that a repeated row changes nothing.
            frequencies[observation.alternative] =
                std::max(frequencies[observation.alternative], observation.frequency);
        }
    }
    comparedReferences += kinds[AlleleObservation::Substitution];
    otherReferences += differs;
    const float rest = 1 - frequencies[0] - frequencies[1] - frequencies[2] - frequencies[3];
    frequencies[reference] = rest > 3e-7F ? rest : 0;
    std::array<uint8_t, 4> order{0, 1, 2, 3};
    std::ranges::stable_sort(order, std::greater(), [&](uint8_t base) { return frequencies[base]; });

    status[position] = kinds[AlleleObservation::Filtered] ? SiteStatus::Filtered
        : kinds[AlleleObservation::Indel]                 ? SiteStatus::Indel
        : kinds[AlleleObservation::Uncalled]              ? SiteStatus::Uncalled
        : differs                                         ? SiteStatus::OtherReference
        : frequencies[order[2]] > 0                       ? SiteStatus::ManyAlleles
        : frequencies[order[1]] > 0                       ? SiteStatus::Polymorphic
                                                          : SiteStatus::Monomorphic;
    if (status[position] == SiteStatus::Polymorphic)
        segregating.push_back({position, order[0], order[1], frequencies[order[1]]});
    else if (status[position] == SiteStatus::Monomorphic)
        patterns[position] += order[0] - reference;
}

void FilteredSites::dropCpGs(int outgroups)
{
    // For each pattern, a bit for each species with C, and one for each with G.
    constexpr int c = 1;
    constexpr int g = 2;
    std::vector<std::array<uint8_t, 2>> bits(size_t(unalignedColumn) + 1);
    for (int pattern = 0; pattern < patternCount(outgroups); ++pattern) {
        for (int species = 0; species <= outgroups; ++species) {
            bits[pattern][0] |= (baseInPattern(pattern, species) == c) << species;
            bits[pattern][1] |= (baseInPattern(pattern, species) == g) << species;
        }
    }
    auto site = segregating.begin();
    uint8_t previousC = 0;
    for (size_t i = 0; i < patterns.size(); ++i) {
        auto [withC, withG] = bits[patterns[i]];
        if (site != segregating.end() && size_t(site->position) == i) {
            withC |= site->major == c || site->minor == c;
            withG |= site->major == g || site->minor == g;
            ++site;
        }
        if (previousC & withG) {
            for (const size_t inPair : {i - 1, i})
                status[inPair] = status[inPair] <= SiteStatus::Polymorphic ? SiteStatus::CpG : status[inPair];
        }
        previousC = withC;
    }
}

Regions coveredByRecords(int chromosome, const std::vector<AlleleObservation>& observations)
{
    std::vector<Position> positions;
    for (const AlleleObservation& observation : observations)
        positions.push_back(observation.position);
    std::ranges::sort(positions);
    std::vector<Position> gaps;
    for (size_t i = 1; i < positions.size(); ++i) {
        if (positions[i] - positions[i - 1] > 1)
            gaps.push_back(positions[i] - positions[i - 1]);
    }
    if (gaps.empty())
        return {};
    const auto median = gaps.begin() + ptrdiff_t(gaps.size() / 2);
    std::ranges::nth_element(gaps, median);
    const int64_t hole = std::clamp<int64_t>(50 * int64_t(*median), 10'000, 200'000);
    Regions covered;
    for (const Position position : positions) {
        if (covered.empty() || position - covered.back().end > hole)
            covered.push_back({chromosome, position, position});
        covered.back().end = position + 1;
    }
    return covered;
}

}
