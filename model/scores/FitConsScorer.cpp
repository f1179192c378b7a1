#include "model/scores/FitConsScorer.h"

#include "model/scores/NodeFinder.h"

#include <numeric>

namespace fitcanyon {

FitConsScorer::FitConsScorer(std::shared_ptr<const Dataset> data, Tree tree)
    : m_data(std::move(data)), m_tree(std::move(tree))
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
    std::vector<std::array<Level, 256>> equivalent(used.size());
    for (size_t feature = 0; feature < used.size(); ++feature)
        equivalent[feature] = m_tree.equivalentLevels(int(feature));
    m_reader = std::make_unique<FingerprintReader>(
        used, m_tree.features, all, [&](size_t feature, Level level) { return equivalent[feature][level]; });

    const auto isOwn = [](const Feature* feature) { return feature && feature->perCellType; };
    std::ranges::copy_if(all, std::back_inserter(m_scored), [&](int cellType) {
        return std::ranges::none_of(m_features, isOwn)
            || std::ranges::any_of(m_features, [&](const Feature* f) { return isOwn(f) && f->isAssayedIn(cellType); });
    });
    for (const TreeNode& node : m_tree.nodes)
        m_scores.push_back(float(node.fit.rho));
    m_scores.push_back(NAN);
}

bool FitConsScorer::hasDataOn(int chromosome) const
{
    return std::ranges::any_of(m_features,
                               [&](const Feature* feature) { return feature && feature->hasData[chromosome]; });
}

void FitConsScorer::forEachCellType(const Query& region, std::span<const int> cellTypes,
                                    const std::function<void(size_t, const IdRuns&)>& visit) const
{
    const bool hasData = hasDataOn(region.chromosome);
    FingerprintRuns prints(m_tree.features.size());
    prints.sharedRuns = m_reader->readShared(region, prints.shared);
    NodeFinder finder(m_tree, prints);
    const IdRuns nothing{{region.end, noNode()}};
    for (size_t i = 0; i < cellTypes.size(); ++i)
        visit(i, hasData ? finder.nodes(region.start, m_reader->readOwn(cellTypes[i], region, prints.own)) : nothing);
}

IdRuns FitConsScorer::nodes(int cellType, const Query& region) const
{
    IdRuns result;
    forEachCellType(region, std::span(&cellType, 1), [&](size_t, const IdRuns& runs) { result = runs; });
    return result;
}

ValueRuns FitConsScorer::scoresOf(const IdRuns& nodes) const
{
    ValueRuns runs(nodes.size());
    std::ranges::transform(nodes, runs.begin(),
                           [&](const Run<uint32_t>& run) { return Run<float>{run.end, m_scores[run.value]}; });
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
    return {cellTypes.size(), [=](const Query& region, const RowSource::Visitor& visit) {
                scorer->forEachCellType(region, cellTypes,
                                        [&](size_t row, const IdRuns& nodes) { visit(row, scorer->scoresOf(nodes)); });
            }};
}

}
