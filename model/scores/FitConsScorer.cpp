#include "model/scores/FitConsScorer.h"

#include <numeric>

namespace fitcanyon {

FitConsScorer::FitConsScorer(std::shared_ptr<const Dataset> data, Tree tree) : m_data(std::move(data)), m_tree(std::move(tree))
{
    std::vector<const Feature*> used;
    for (const FeatureLevels& levels : m_tree.features) {
        const Feature* feature = m_data->feature(levels.name);
        const bool isUsed = std::ranges::count(m_tree.nodes, int(used.size()), &TreeNode::feature) > 0;
        m_features.push_back(feature && feature->hasStates() != levels.isForValues() ? feature : nullptr);
        used.push_back(isUsed ? m_features.back() : nullptr);
        m_dependsOnCellType |= used.back() && used.back()->perCellType;
    }
    std::vector<int> all(std::max<size_t>(m_data->cellTypes.size(), 1));
    std::iota(all.begin(), all.end(), 0);
    m_reader = std::make_unique<FingerprintReader>(used, m_tree.features, all);

    const auto isOwn = [](const Feature* feature) { return feature && feature->perCellType; };
    std::ranges::copy_if(all, std::back_inserter(m_scored), [&](int cellType) {
        return std::ranges::none_of(m_features, isOwn) || std::ranges::any_of(m_features, [&](const Feature* f) { return isOwn(f) && f->isAssayedIn(cellType); });
    });
    for (const TreeNode& node : m_tree.nodes)
        m_scores.push_back(float(node.fit.rho));
    m_scores.push_back(NAN);
}

void FitConsScorer::forEachCellType(const Region& region, std::span<const int> cellTypes, const std::function<void(size_t, const IdRuns&)>& visit) const
{
    const bool hasData = std::ranges::any_of(m_features, [&](const Feature* feature) { return feature && feature->hasData[region.chromosome]; });
    FingerprintRuns prints(m_tree.features.size());
    prints.sharedRuns = m_reader->readShared(region, prints.shared);

    // The node of each pair of fingerprints, as it is met. A row is laid out when its own fingerprint first occurs.
    constexpr uint32_t unknown = UINT32_MAX;
    constexpr size_t mostRemembered = 1 << 22;
    const size_t width = prints.shared.size();
    std::vector<uint32_t> known;
    std::vector<Level> levels(m_tree.features.size());
    IdRuns nodes;
    for (size_t i = 0; i < cellTypes.size(); ++i) {
        nodes.clear();
        const IdRuns own = hasData ? m_reader->readOwn(cellTypes[i], region, prints.own) : IdRuns();
        known.resize(std::min(prints.own.size() * width, mostRemembered), unknown);
        forEachJointRun(region.start, prints.sharedRuns, own, [&](Position, Position end, uint32_t sharedId, uint32_t ownId) {
            uint32_t unremembered = unknown;
            uint32_t& node = ownId * width + sharedId < known.size() ? known[ownId * width + sharedId] : unremembered;
            if (node == unknown) {
                prints.combine(sharedId, ownId, levels);
                node = m_tree.nodeOf(levels);
            }
            appendRun(nodes, end, node);
        });
        if (!hasData)
            nodes.push_back({region.end, noNode()});
        visit(i, nodes);
    }
}

IdRuns FitConsScorer::nodes(int cellType, const Region& region) const
{
    IdRuns result;
    forEachCellType(region, std::span(&cellType, 1), [&](size_t, const IdRuns& runs) { result = runs; });
    return result;
}

ValueRuns FitConsScorer::scoresOf(const IdRuns& nodes) const
{
    ValueRuns runs;
    runs.reserve(nodes.size());
    for (const auto& [end, node] : nodes)
        appendRun(runs, end, m_scores[node]);
    return runs;
}

std::vector<Level> FitConsScorer::fingerprint(int cellType, int chromosome, Position position) const
{
    FingerprintRuns prints(m_tree.features.size());
    FingerprintReader(m_features, m_tree.features, {cellType}).read({chromosome, position, position + 1}, prints);
    std::vector<Level> levels(m_tree.features.size());
    prints.combine(0, 0, levels);
    return levels;
}

RowSource scoreRows(const std::shared_ptr<const FitConsScorer>& scorer, const std::vector<int>& cellTypes)
{
    return {cellTypes.size(), [=](const Region& region, const RowSource::Visitor& visit) {
                scorer->forEachCellType(region, cellTypes, [&](size_t row, const IdRuns& nodes) { visit(row, scorer->scoresOf(nodes)); });
            }};
}

}
