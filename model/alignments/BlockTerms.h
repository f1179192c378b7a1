#pragma once

#include "model/alignments/AlignmentData.h"

namespace fitcanyon {

/// What a set of bases in one block contributes, apart from its rare sites. It adds.
struct alignas(32) CommonSites {
    double bases = 0;
    double sites = 0;
    double diverged = 0;
    double neutralLog = 0;

    static CommonSites ofBases(double bases) { return {bases}; }
    double covered() const { return bases; }

    void add(const CommonSites& __restrict added, double scale) __restrict
    {
        bases += scale * added.bases;
        sites += scale * added.sites;
        diverged += scale * added.diverged;
        neutralLog += scale * added.neutralLog;
    }

    CommonSites operator-(const CommonSites& other) const
    {
        return {bases - other.bases, sites - other.sites, diverged - other.diverged, neutralLog - other.neutralLog};
    }
};

struct WeightedSpan {
    Span span;
    double weight = 1;
};

/// The sites that go to a summary's bins, by position.
using RareSites = std::vector<std::pair<Position, BinnedSite>>;

/// Turns one block's sites into summaries, all at the block's rates. What they have in common is worked out once.
class BlockTerms {
public:
    using Sums = CommonSites;

    BlockTerms(const SiteTables& tables, const AlignedChromosome& aligned, const Block& block);

    /// Writes the sums over the first 1, 2, ... bases of a window from `prefix[1]` on, and lists its rare sites.
    void read(Span window, CommonSites* prefix, RareSites& rareSites) const;
    /// Adds all sites of spans that lie within the block.
    void addSpans(Summary& summary, std::span<const WeightedSpan> spans) const;

    /// One base with this tag. Without `sites` unless it is a common site.
    CommonSites ofTag(uint8_t tag) const
    {
        const double diverged = divergedShare(m_tags[tag], m_rates.lambda);
        if (tag == 0 || !(diverged < commonSiteDivergence))
            return {1, 0, 0, 0};
        // The neutral probability is z(1 - λ)(1 - t) / (1 - diverged). Where z is all but 1, series spare the logs.
        const auto minusLogOfRest = [](double x) { return x * (1 + x * (1.0 / 2 + x * (1.0 / 3 + x / 4))); };
        const double doubt = 1 - m_tags[tag];
        return {1, 1, diverged,
                m_logUnchanged + minusLogOfRest(diverged)
                    + (doubt < 0.001 ? -minusLogOfRest(doubt) : std::log(m_tags[tag]))};
    }

    /// `rareSites` are those that the caller has put in bins.
    void addTo(Totals& totals, const CommonSites& common, double rareSites) const
    {
        const double sites = common.sites;
        const double diverged = common.diverged;
        const double squared = sites > 0 ? diverged * diverged / sites : 0;
        Totals added;
        for (size_t i = 0; i < added.values.size(); ++i)
            added.values[i] = (sites + rareSites) * m_anySite.values[i] + sites * m_byPower[0].values[i]
                + (diverged * m_byPower[1].values[i] + squared * m_byPower[2].values[i]);
        totals.add(added);
        totals[Totals::NeutralLog] += common.neutralLog;
    }

private:
    /// Adds monomorphic sites, given each tag's weight.
    void addTags(Summary& summary, const std::array<double, 256>& weights) const;

    const SiteTables& m_tables;
    const AlignedChromosome& m_aligned;
    const TagTable& m_tags;
    NeutralRates m_rates;
    double m_logUnchanged;
    Totals m_anySite;
    /// A common site's totals are quadratic in its probability of divergence.
    std::array<Totals, 3> m_byPower;
};

/// Adds `weight` for each base's tag.
void countTags(std::span<const uint8_t> bases, Span span, double weight, std::array<double, 256>& weights);

}
