#pragma once

#include "model/project/Dataset.h"
#include "model/scores/RowSource.h"

namespace fitcanyon {

/// Applies a tree to any cell type of a dataset, whether or not it was fitted on it. Safe to share between threads.
class FitConsScorer {
public:
    FitConsScorer(std::shared_ptr<const Dataset> data, Tree tree);

    const Tree& tree() const { return m_tree; }
    const Dataset& data() const { return *m_data; }
    /// Those with any of the tree's per-cell-type features; all, if it has none. Just {0} in a project without any.
    const std::vector<int>& cellTypes() const { return m_scored; }
    bool dependsOnCellType() const { return m_dependsOnCellType; }
    /// The dataset's feature for each of the tree's, or null.
    const std::vector<const Feature*>& features() const { return m_features; }

    bool hasDataOn(int chromosome) const;
    /// In place of a node, on a chromosome for which none of the tree's features has data.
    uint32_t noNode() const { return uint32_t(m_tree.nodes.size()); }
    float scoreOf(uint32_t node) const { return m_scores[node]; }

    /// Calls `visit(i, nodes)` for each of `cellTypes` in turn. The shared features are read once.
    void forEachCellType(const Query& region, std::span<const int> cellTypes,
                         const std::function<void(size_t, const IdRuns&)>& visit) const;
    IdRuns nodes(int cellType, const Query& region) const;
    ValueRuns scores(int cellType, const Query& region) const { return scoresOf(nodes(cellType, region)); }
    ValueRuns scoresOf(const IdRuns& nodes) const;
    /// A base's level of each of the tree's features, used in a split or not.
    std::vector<Level> fingerprint(int cellType, int chromosome, Position position) const;

private:
    std::shared_ptr<const Dataset> m_data;
    Tree m_tree;
    std::vector<const Feature*> m_features;
    std::unique_ptr<FingerprintReader> m_reader;
    std::vector<float> m_scores;
    std::vector<int> m_scored;
    bool m_dependsOnCellType = false;
};

RowSource scoreRows(const std::shared_ptr<const FitConsScorer>& scorer, const std::vector<int>& cellTypes);

}
