#include "model/alignments/Survey.h"

#include "model/core/Error.h"
#include "model/core/Text.h"

namespace fitcanyon {
namespace {

/// Whether `near` has far more common polymorphisms per site than `neutral`. Rare ones would not do: a genome-wide
/// study with deeper reads in exons finds more of those there, and its ρ is sound.
bool isFarMorePolymorphic(const SiteTally& near, const SiteTally& neutral)
{
    constexpr double factor = 1.4;
    const double share = factor * near.sites / (factor * near.sites + neutral.sites);
    const double all = near.common + neutral.common;
    return near.common > all * share + 4 * std::sqrt(all * share * (1 - share));
}

}

void SiteTally::add(const Regions& regions, const FilteredSites& filtered, double commonFrequency)
{
    for (const Region& region : regions) {
        for (Position position = region.start; position < region.end; ++position) {
            if (filtered.status[position] == SiteStatus::Monomorphic)
                ++patterns[filtered.patterns[position]];
        }
        sites += double(std::count_if(filtered.status.begin() + region.start, filtered.status.begin() + region.end,
                                      [](SiteStatus status) { return status <= SiteStatus::Polymorphic; }));
        auto site = std::ranges::lower_bound(filtered.segregating, region.start, {}, &SegregatingSite::position);
        for (; site != filtered.segregating.end() && site->position < region.end; ++site) {
            ++polymorphic;
            common += site->isCommon(commonFrequency);
        }
    }
}

void SiteTally::add(const SiteTally& other)
{
    sites += other.sites;
    polymorphic += other.polymorphic;
    common += other.common;
    std::ranges::transform(patterns, other.patterns, patterns.begin(), std::plus());
}

void Survey::add(int chromosome, const Coverage& coverage, const FilteredSites& filtered, const NeutralSites& neutral,
                 double commonFrequency)
{
    for (size_t zone = 0; zone < zones.size(); ++zone)
        zones[zone].add(neutral.zoneOn(zone, chromosome, filtered.referenceBases), filtered, commonFrequency);
    exons.add(neutral.exonsOn(chromosome), filtered, commonFrequency);
    allSites += double(
        std::ranges::count_if(filtered.status, [](SiteStatus status) { return status <= SiteStatus::Polymorphic; }));
    if (coverage.inferred.empty())
        return;
    variants += coverage.variants;
    holes += double(coverage.inferred.size() - 1);
    inferredBases += totalLength(coverage.inferred);
    basesInLongGaps += coverage.basesInLongGaps;
}

NeutralSites::ByZone<double> Survey::sitesByZone() const
{
    NeutralSites::ByZone<double> sites{};
    std::ranges::transform(zones, sites.begin(), &SiteTally::sites);
    return sites;
}

SiteTally Survey::chosenBy(const NeutralSites& neutral) const
{
    SiteTally chosen;
    for (size_t zone = 0; zone < zones.size(); ++zone) {
        if (neutral.isChosen(zone))
            chosen.add(zones[zone]);
    }
    return chosen;
}

void Survey::requireEvenCoverage(const NeutralSites& neutral, bool hasMask) const
{
    // Baits reach a little past their exons, where selection does not hide the excess.
    SiteTally flanks;
    SiteTally far;
    for (size_t ring = 0; ring < NeutralSites::ringDistances.size(); ++ring) {
        if (NeutralSites::ringDistances[ring] < 100)
            flanks.add(zones[ring]);
        else if (NeutralSites::ringDistances[ring] >= 250)
            far.add(zones[ring]);
    }
    const bool isStated = neutral.isChosen(NeutralSites::usersZone) && hasMask;
    const SiteTally& baseline = isStated ? zones[NeutralSites::usersZone] : far;
    constexpr double fewestVariantsBetweenHoles = 100;

    QString sign;
    if (isFarMorePolymorphic(flanks, baseline) || isFarMorePolymorphic(exons, baseline))
        sign = "Polymorphisms are far denser in and beside exons than away from them, as in an exome";
    else if ((holes >= 10 && variants < fewestVariantsBetweenHoles * holes) || basesInLongGaps > inferredBases / 2)
        sign = "The variants come in islands, as from an exome, a panel or RAD sequencing";
    if (!sign.isEmpty())
        throw Error(sign + ". Bases that were not sequenced would count as monomorphic, and ρ would be wrong. "
                    + (hasMask ? "Cut the callable mask down to" : "Give as the callable mask (--callable BED)")
                    + " the regions that were sequenced in depth, such as the baits with their flanks; or use a VCF "
                      "with a record for every base.");
}

}
