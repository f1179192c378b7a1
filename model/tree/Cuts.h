#pragma once

#include "model/tree/SummaryTable.h"
#include "model/tree/Tree.h"

#include <numbers>

namespace fitcanyon {

constexpr double fewestSitesInClass = 1000;

inline double toBits(double nats)
{
    return nats / std::numbers::ln2;
}

/// A division of one feature's levels in two.
struct Cut {
    double bits = 0;
    std::array<std::vector<int>, 2> levels; ///< The side with the higher ρ first.
    std::array<InsightFit, 2> fits;

    /// 0 or 1. A level without informative sites follows the heavier side.
    int sideOf(int level) const;
};

/// `byLevel` is indexed by level. Empty if no cut leaves each side `fewestSites`.
std::optional<Cut> bestCut(const Insight& insight, std::span<const Summary> byLevel, bool ordered,
                           const InsightFit& node, double fewestSites = fewestSitesInClass);

/// What something gains on each fold when it is chosen and fitted without that fold.
struct HeldOutGain {
    std::array<double, foldCount> bits{};

    double total() const;
    /// Of the total, from the folds' spread.
    double standardError() const;
};

/// The fits of a node without each of its folds, and their likelihoods on it: what a cut has to beat.
struct HeldOutBaseline {
    HeldOutBaseline(const Insight& insight, const FoldSummaries& folds, const InsightFit& node);

    std::array<InsightFit, foldCount> fits;
    std::array<double, foldCount> logLikelihoods{};
};

/// The bits that telling a feature's levels apart would gain by chance. Folds within one level differ by chance alone,
/// so what each further fit gains there is what it would gain between the levels of a feature of noise: an analysis of
/// variance.
double chanceBits(const Insight& insight, std::span<const FoldSummaries> byLevel, const InsightFit& node);

HeldOutGain heldOutGainOfCut(const Insight& insight, std::span<const FoldSummaries> byLevel, bool ordered,
                             const HeldOutBaseline& baseline);

}
