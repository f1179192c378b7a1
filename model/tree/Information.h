#pragma once

#include "model/tree/Growth.h"

namespace fitcanyon {

struct Synergy {
    int first = 0;
    int second = 0;
    double bits = 0; ///< The paper's figure. Every fitted cell adds a few bits of noise to it.
    double heldOutBits = 0;
    bool beyondChance = false;

    void fields(auto&& field)
    {
        field("first", first);
        field("second", second);
        field("bits", bits);
        field("held_out_bits", heldOutBits);
        field("beyond_chance", beyondChance);
    }
};

/// A tree's total information at every threshold.
struct InformationCurve {
    InformationCurve() = default;
    /// Of the splits' fitted bits, or their held-out ones.
    explicit InformationCurve(const Tree& tree, double TreeNode::* gain = &TreeNode::bits);

    double at(double minBits) const;

    std::vector<double> bits; ///< Of each split.
    std::vector<double> thresholds; ///< The highest at which the split is still made.

    void fields(auto&& field)
    {
        field("bits", bits);
        field("thresholds", thresholds);
    }
};

struct FeatureInformation {
    int feature = 0;
    double marginal = 0;
    InformationCurve without;

    void fields(auto&& field)
    {
        field("feature", feature);
        field("marginal", marginal);
        field("without", without);
    }
};

/// A feature's information in bits, by the paper's three methods.
struct InformationRow {
    int feature;
    double tree;
    double marginal;
    double reduction;
};

struct Information {
    std::vector<FeatureInformation> features;
    std::vector<Synergy> synergy;

    /// `grown` is the tree before any cut.
    std::vector<InformationRow> rows(const Tree& grown, double minBits) const;

    void fields(auto&& field)
    {
        field("features", features);
        field("synergy", synergy);
    }
};

Information measureInformation(const Summarised& data, const GrowthOptions& options, const Tree& grown,
                               const Progress& progress);

}
