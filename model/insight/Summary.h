#pragma once

#include "model/insight/Sites.h"

#include <bit>
#include <cstdint>
#include <vector>

/// Summaries of sets of sites. They add, and a fit needs nothing else.
///
/// 99% of sites are monomorphic and surely undiverged. Their terms lie within a few percent of 1, so their mean and
/// covariance give the likelihood to third order, whichever blocks they come from. Other sites go to narrow bins
/// that keep their centroids and their spread.
namespace fitcanyon {

/// A monomorphic site below this probability of divergence is a common site.
constexpr double commonSiteDivergence = 0.001;
constexpr int binCount = 64;

/// The part of a summary that every set has.
struct Totals {
    enum Field {
        Bases,
        Sites, ///< Informative ones.
        NeutralLog, ///< Σ log of the neutral probabilities that were divided out.
        Lambda,
        T,
        RareT,
        NeutralAlleles, ///< Three: the expected counts that give β.
        CommonSites = NeutralAlleles + 3,
        CommonSums, ///< Four: x0 - 1, x1, x2, x3.
        CommonProducts = CommonSums + 4, ///< Six: the upper triangle over the first three.
        FieldCount = CommonProducts + 6
    };

    std::array<double, FieldCount> values{};

    double operator[](int field) const { return values[field]; }
    double& operator[](int field) { return values[field]; }

    /// Knowing that the two differ lets the compiler use vectors.
    void add(const Totals& __restrict other, double scale = 1) __restrict
    {
        for (size_t i = 0; i < values.size(); ++i)
            values[i] += scale * other.values[i];
    }

    void addCommonSites(double weight, double meanDiverged, const NeutralRates& rates);
};

struct Bin {
    double weight = 0;
    std::array<double, 4> sums{};
    double squares = 0; ///< Of the coefficient that varies most within the bin.

    void add(const Bin& __restrict added, double scale = 1) __restrict
    {
        weight += scale * added.weight;
        for (int i = 0; i < 4; ++i)
            sums[i] += scale * added.sums[i];
        squares += scale * added.squares;
    }
};

/// One site that is not a common one, ready to be added to any number of summaries.
struct BinnedSite {
    int bin = 0;
    Bin one;
    double neutralLog = 0;

    static BinnedSite monomorphic(double z, const SiteRates& rates);
    static BinnedSite polymorphic(bool isCommon, double major, double minor, const SiteRates& rates,
                                  const Beta& genomeBeta);
};

/// The form that is kept for each fingerprint, most of which fill few bins.
struct alignas(64) SparseSummary {
    Totals totals;
    uint64_t filled = 0;
    std::vector<Bin> bins; ///< One for each bit of `filled`.

    void prefetch() const
    {
        for (size_t offset = 0; offset < sizeof(SparseSummary); offset += 64)
            __builtin_prefetch(reinterpret_cast<const char*>(this) + offset);
    }
    int rankOf(int index) const { return std::popcount(filled & ((uint64_t(1) << index) - 1)); }
    void prefetchBin(int index) const { __builtin_prefetch(bins.data() + rankOf(index)); }
    Bin& bin(int index)
    {
        const uint64_t bit = uint64_t(1) << index;
        const int rank = rankOf(index);
        if (!(filled & bit)) {
            filled |= bit;
            bins.emplace(bins.begin() + rank);
        }
        return bins[rank];
    }

    template <class Visit>
    void forEachBin(Visit visit) const
    {
        uint64_t left = filled;
        for (const Bin& own : bins) {
            visit(std::countr_zero(left), own);
            left &= left - 1;
        }
    }

    void add(const SparseSummary& other)
    {
        totals.add(other.totals);
        other.forEachBin([&](int index, const Bin& added) { bin(index).add(added); });
    }
};

/// A number for each kind of variation.
struct Variation {
    double rare = 0; ///< Polymorphisms.
    double common = 0;
    double divergent = 0;

    void fields(auto&& field)
    {
        field("rare", rare);
        field("common", common);
        field("divergent", divergent);
    }
};

/// Weights are whole numbers (of cell types) wherever summaries are subtracted, so an emptied bin is exactly empty.
struct Summary {
    Totals totals;
    uint64_t filled = 0;
    std::array<Bin, binCount> bins{};

    double sites() const { return totals[Totals::Sites]; }
    NeutralRates meanRates() const { return {totals[Totals::Lambda] / sites(), totals[Totals::T] / sites()}; }
    /// A site whose ancestor is uncertain counts as divergent by its probability.
    Variation observed() const;
    /// What as many neutral sites would have.
    Variation neutral(const Beta& beta, const Beta& genomeBeta) const;

    void add(const SparseSummary& other)
    {
        totals.add(other.totals);
        filled |= other.filled;
        other.forEachBin([&](int index, const Bin& bin) { bins[index].add(bin); });
    }

    void add(const Summary& other, double scale = 1)
    {
        totals.add(other.totals, scale);
        filled |= other.filled;
        for (uint64_t left = other.filled; left != 0; left &= left - 1)
            bins[std::countr_zero(left)].add(other.bins[std::countr_zero(left)], scale);
    }
    void add(const BinnedSite& site, double weight);
    /// Appends terms whose likelihood stands for the sites', with weights multiplied by `scale`.
    void appendTerms(std::vector<Term>& terms, const Beta& beta, const Beta& genomeBeta, double scale) const;
};

}
