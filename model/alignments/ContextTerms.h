#pragma once

#include "model/alignments/BlockTerms.h"

namespace fitcanyon {

/// What a set of bases in one block contributes when each site has rates of its own, apart from the bins of its rare
/// sites. It adds. Single precision serves within a few thousand bases, and makes it one cache line.
struct alignas(64) ContextSums {
    /// Those that depend on a site's ancestor are in the first half.
    enum Field {
        NeutralLog,
        CommonSites,
        CommonSums,
        Bases = CommonSums + 4,
        RareT,
        CommonProducts,
        Lambda = CommonProducts + 6,
        T
    };
    using Lanes = float __attribute__((vector_size(32)));

    static ContextSums ofBases(double bases) { return {{Lanes{0, 0, 0, 0, 0, 0, float(bases)}, Lanes{}}}; }
    double operator[](int field) const { return halves[field / 8][field % 8]; }
    double covered() const { return (*this)[Bases]; }

    void add(const ContextSums& added, float scale)
    {
        halves[0] += scale * added.halves[0];
        halves[1] += scale * added.halves[1];
    }

    ContextSums operator-(const ContextSums& other) const
    {
        ContextSums difference = *this;
        difference.add(other, -1);
        return difference;
    }

    Lanes halves[2];
};

/// BlockTerms for a chromosome that is corrected for sequence.
class ContextTerms {
public:
    using Sums = ContextSums;

    /// `block` is one of `aligned`'s.
    ContextTerms(const SiteTables& tables, const AlignedChromosome& aligned, const Block& block);

    /// See BlockTerms.
    void read(Span window, ContextSums* prefix, RareSites& rareSites) const;
    void addTo(Totals& totals, const ContextSums& sums, double rareSites) const
    {
        const double sites = sums[ContextSums::CommonSites] + rareSites;
        totals[Totals::Sites] += sites;
        totals[Totals::NeutralLog] += sums[ContextSums::NeutralLog];
        totals[Totals::Lambda] += sums[ContextSums::Lambda];
        totals[Totals::T] += sums[ContextSums::T];
        totals[Totals::RareT] += sums[ContextSums::RareT];
        for (int i = 0; i < 3; ++i)
            totals[Totals::NeutralAlleles + i] += sites * m_neutralAllelesPerSite[i];
        for (int i = 0; i < 5; ++i)
            totals[Totals::CommonSites + i] += sums[ContextSums::CommonSites + i];
        for (int i = 0; i < 6; ++i)
            totals[Totals::CommonProducts + i] += sums[ContextSums::CommonProducts + i];
    }
    void addSpans(Summary& summary, std::span<const WeightedSpan> spans) const;

private:
    /// Sums the bases of a span, calling `afterBase(sum)` after each and `rare(position, site)` for rare sites.
    template <class AfterBase, class Rare>
    ContextSums sumOver(Span span, AfterBase afterBase, Rare rare) const;

    const SiteTables& m_tables;
    const AlignedChromosome& m_aligned;
    std::array<double, 3> m_neutralAllelesPerSite;
    NeutralRates m_rates;
    float m_mostOddsOfCommonSite;
    /// A common site's sums are linear in the odds against its ancestor. Row 0 is for a base that is no site, and the
    /// classes follow.
    std::array<ContextSums, RateClasses::most + 1> m_ifCertain;
    std::array<ContextSums::Lanes, RateClasses::most + 1> m_perOdds;
};

/// Adds all sites of spans that lie within a block, corrected for sequence if their chromosome is.
void addSpans(Summary& summary, const SiteTables& tables, const AlignedChromosome& aligned, const Block& block,
              std::span<const WeightedSpan> spans);

}
