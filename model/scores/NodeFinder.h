#pragma once

#include "model/features/Fingerprints.h"
#include "model/tree/Tree.h"

namespace fitcanyon {

/// Turns a region's fingerprints into a tree's nodes, walking the tree once for each pair of shared and own ones.
class NodeFinder {
public:
    /// The shared runs must be there already; the own fingerprints may still grow.
    NodeFinder(const Tree& tree, const FingerprintRuns& prints)
        : m_tree(tree), m_prints(prints), m_levels(tree.features.size())
    {
    }

    /// Valid until the next call.
    const IdRuns& nodes(Position start, const IdRuns& own);

private:
    const Tree& m_tree;
    const FingerprintRuns& m_prints;
    std::vector<uint32_t> m_known; ///< By own fingerprint, then shared one.
    std::vector<Level> m_levels;
    IdRuns m_nodes;
};

}
