#pragma once

#include "model/tree/SummaryTable.h"
#include "model/tree/Tree.h"

namespace fitcanyon {

/// Trees are grown this far, so that any higher threshold needs no refit.
constexpr double lowestUsualBits = 5;
/// The held-out check, not the threshold, decides by default: what 50 bits are to a whole human genome, a few are to a
/// small one.
constexpr double defaultMinBits = lowestUsualBits;
constexpr double publishedMinBits = 50;

/// The user's choice of feature at a node, in place of the best.
struct ChosenSplit {
    QString path;
    QString feature;

    bool operator==(const ChosenSplit&) const = default;

    void fields(auto&& field)
    {
        field("path", path);
        field("feature", feature);
    }
};

struct GrowthOptions {
    double minBits = lowestUsualBits;
    bool heldOut = true;
    QStringList without; ///< Features of the table that may not be used.
    std::vector<ChosenSplit> chosen;
    /// One standard error on held-out folds is enough: under a high threshold, or for features known to matter.
    bool lenient = false;
};

/// A summary table with all that is needed to fit it.
struct Summarised {
    std::shared_ptr<const SummaryTable> table;
    std::vector<FeatureLevels> features;
    Insight insight;

    /// The folds of all sites, and their fit.
    std::pair<FoldSummaries, InsightFit> root() const;
};

/// `watch` sees the tree after each split. `earlier`, grown from the same table with the same options but for more
/// features, spares the search wherever it cannot differ.
Tree growTree(const Summarised& data, const GrowthOptions& options, const Progress& progress,
              const std::function<void(const Tree&)>& watch = {}, const Tree* earlier = nullptr);

}
