#pragma once

#include "model/tree/SummaryTable.h"

namespace fitcanyon {

/// The sum of a node's rows for each feature, level and fold. Empty for a feature that is not in use.
using Histograms = std::vector<std::vector<FoldSummaries>>;

/// The rows of a table that belong to one node of a growing tree. Each fold's are a task of their own, so sums keep
/// their order on any number of threads.
class NodeRows {
public:
    /// All of them. `order` holds their indices, which this and its parts rearrange.
    NodeRows(const SummaryTable& table, std::vector<uint32_t>& order);

    size_t size() const;
    /// The rows whose level of a feature goes high, and the others.
    std::array<NodeRows, 2> divide(int feature, const std::array<bool, 256>& isHigh) const;
    /// `groups` come from groupsOf().
    Histograms histograms(const std::vector<FeatureLevels>& features, const std::vector<std::vector<int>>& groups,
                          const Progress& progress) const;

private:
    void forEachFold(const Progress& progress, const std::function<void(size_t)>& task) const;

    const SummaryTable* m_table;
    std::array<std::span<uint32_t>, foldCount> m_folds;
};

}
