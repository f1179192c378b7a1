#pragma once

#include "model/alignments/BlockTerms.h"

namespace fitcanyon {

/// What a set of bases in one block contributes when each site has rates of its own, apart from the bins of its rare
/// sites. It adds. Single precision serves within a few thousand bases, and makes it one cache line.
struct alignas(64) ContextSums {
    enum Field { Bases, NeutralLog, Lambda, T, RareT, CommonSites, CommonSums, CommonProducts = CommonSums + 4 };

    std::array<float, 16> values{};

    static ContextSums ofBases(double bases) { return {{float(bases)}}; }
    double covered() const { return values[Bases]; }

    void add(const ContextSums& __restrict added, float scale) __restrict
    {
        for (size_t i = 0; i < values.size(); ++i)
            values[i] += scale * added.values[i];
    }

    ContextSums operator-(const ContextSums& other) const
    {
        ContextSums difference = *this;
        difference.add(other, -1);
        return difference;
    }
};

/// BlockTerms for a chromosome that is corrected for sequence.
class ContextTerms {
public:
    using Sums = ContextSums;

    /// `block` is one of `aligned`'s.
    ContextTerms(const SiteTables& tables, const AlignedChromosome& aligned, const Block& block);

    /// See BlockTerms.
    void read(Span window, ContextSums* prefix, RareSites& rareSites) const;
    void addTo(Totals& totals, const ContextSums& sums, double rareSites) const;
    void addSpans(Summary& summary, std::span<const WeightedSpan> spans) const;

private:
    template <class Plain, class Rare>
    void forEachBase(Span span, Plain plain, Rare rare) const;

    const SiteTables& m_tables;
    const AlignedChromosome& m_aligned;
    const Block& m_block;
    NeutralRates m_rates;
};

/// Adds all sites of spans that lie within a block, corrected for sequence if their chromosome is.
void addSpans(Summary& summary, const SiteTables& tables, const AlignedChromosome& aligned, const Block& block,
              std::span<const WeightedSpan> spans);

}
