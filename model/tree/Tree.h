#pragma once

#include "model/core/Json.h"
#include "model/features/Feature.h"
#include "model/insight/Correction.h"
#include "model/insight/Insight.h"

namespace fitcanyon {

/// The best cut of one feature at a node.
struct Candidate {
    int feature = 0;
    double bits = 0;

    void fields(auto&& field)
    {
        field("feature", feature);
        field("bits", bits);
    }
};

struct TreeNode {
    QString path; ///< Empty for the root, then H or L for each step: H is the side with the higher ρ.
    InsightFit fit;
    /// The calibrated 95% interval. A fit from before format 3 has neither this nor `counts`.
    double rhoLow = notANumber;
    double rhoHigh = notANumber;
    double rhoError = notANumber; ///< That of a normal estimate with as wide an interval.
    std::optional<SiteCounts> counts;
    double bases = 0; ///< Averaged over cell types.
    NeutralRates meanRates;
    std::vector<Candidate> candidates; ///< Best first.

    int feature = -1; ///< -1 at a leaf.
    double bits = 0;
    double heldOutBits = notANumber;
    bool chosenByUser = false;
    /// Unordered levels are listed by their number of sites, most first. A level in neither list had no informative
    /// site here, and follows the heavier side.
    std::vector<int> highLevels;
    std::vector<int> lowLevels;
    int high = -1;
    int low = -1;

    /// The same sites, not yet split.
    TreeNode asLeaf() const { return {path, fit, rhoLow, rhoHigh, rhoError, counts, bases, meanRates, candidates}; }
    bool isLeaf() const { return feature < 0; }
    /// "ρ 0.75 (95% interval 0.71 to 0.78)"
    QString describeRho() const;

    void fields(auto&& field)
    {
        field("path", path);
        fit.fields(field);
        field("rho_low", rhoLow);
        field("rho_high", rhoHigh);
        field("rho_se", rhoError);
        field("counts", counts);
        field("bases", bases);
        field("lambda", meanRates.lambda);
        field("t", meanRates.t);
        field("candidates", candidates);
        field("feature", feature);
        field("bits", bits);
        field("held_out_bits", heldOutBits);
        field("chosen_by_user", chosenByUser);
        field("high_levels", highLevels);
        field("low_levels", lowLevels);
        field("high", high);
        field("low", low);
    }
};

/// A decision tree over features. The root is first, and children follow their parents.
struct Tree {
    std::vector<FeatureLevels> features;
    std::vector<TreeNode> nodes;
    /// Absent in a fit from before format 3, which is of the published model.
    std::optional<Correction> correction = {};

    /// Empty if the neutral rates were corrected for sequence.
    QString caveat() const { return caveatOf(correction.value_or(Correction::Published)); }
    /// As if growth had stopped at this threshold.
    Tree cutAt(double minBits) const;
    /// The leaf of a fingerprint, or the node at which it meets a feature that was not assayed.
    int nodeOf(std::span<const Level> fingerprint) const;
    bool goesHigh(const TreeNode& node, Level level) const;
    /// For each level of a feature, the lowest that goes the same way at every split.
    std::array<Level, 256> equivalentLevels(int feature) const;
    /// -1 if the tree has no such node.
    int find(const QString& path) const;
    /// The classes, from the highest ρ to the lowest. Class numbers count along this list, from 1.
    std::vector<int> leaves() const;
    double totalBits() const;
    /// Throws unless the nodes form a tree over the features, which a damaged file's may not.
    void validate() const;

    void fields(auto&& field)
    {
        field("features", features);
        field("nodes", nodes);
        field("correction", correction);
    }
};

}
