#pragma once

#include "model/alignments/Coverage.h"
#include "model/alignments/NeutralSites.h"
#include "model/alignments/SiteFilter.h"

namespace fitcanyon {

/// The informative sites of some regions.
struct SiteTally {
    void add(const Regions& regions, const FilteredSites& filtered, double commonFrequency);
    void add(const SiteTally& other);

    double sites = 0;
    double polymorphic = 0;
    double common = 0;
    std::vector<double> patterns = std::vector<double>(patternCount(mostOutgroups)); ///< Of the monomorphic ones.
};

/// A first look at the whole genome, on which the derivation's defaults and checks rest.
struct Survey {
    void add(int chromosome, const Coverage& coverage, const FilteredSites& filtered, const NeutralSites& neutral,
             double commonFrequency);

    NeutralSites::ByZone<double> sitesByZone() const;
    SiteTally chosenBy(const NeutralSites& neutral) const;
    /// Throws if the variants come from parts of the genome only, as an exome's do, and no mask says so. All other
    /// bases would count as monomorphic.
    void requireEvenCoverage(const NeutralSites& neutral, bool hasMask) const;

    NeutralSites::ByZone<SiteTally> zones;
    SiteTally exons;
    double allSites = 0;
    double variants = 0; ///< This and the next three are of chromosomes whose coverage was inferred.
    double holes = 0;
    double inferredBases = 0;
    double basesInLongGaps = 0;
};

}
