#include "model/tree/Growth.h"

#include "model/core/Parallel.h"
#include "model/tree/Cuts.h"
#include "model/tree/NodeRows.h"

#include <numeric>

namespace fitcanyon {
namespace {

class Grower {
public:
    Grower(const Summarised& data, const GrowthOptions& options, const Progress& progress,
           const std::function<void(const Tree&)>& watch)
        : m_table(*data.table),
          m_insight(data.insight),
          m_options(options),
          m_progress(progress),
          m_watch(watch),
          m_tree{data.features, {}}
    {
        for (int feature = 0; feature < int(data.features.size()); ++feature) {
            if (!options.without.contains(data.features[feature].name))
                m_features.push_back(feature);
        }
    }

    Tree grow(const Summarised& data, const Tree* earlier)
    {
        std::vector<uint32_t> order;
        const NodeRows rows(m_table, order);
        const auto [folds, fit] = data.root();
        addNode({}, totalOf(folds), fit);
        if (m_watch)
            m_watch(m_tree);
        m_earlier = earlier;
        if (!m_features.empty())
            growFrom(0, rows, {}, earlier ? 0 : -1);
        return m_tree.cutAt(-INFINITY);
    }

private:
    int addNode(const QString& path, const Summary& summary, const InsightFit& fit)
    {
        m_tree.nodes.push_back({.path = path,
                                .fit = fit,
                                .bases = summary.totals[Totals::Bases] * m_insight.scale(),
                                .meanRates = summary.meanRates()});
        return int(m_tree.nodes.size()) - 1;
    }

    Histograms histogramsOf(const NodeRows& rows) const
    {
        return rows.histograms(m_tree.features, groupsOf(m_features, m_tree.features), m_progress.silent());
    }

    /// Sets the node's candidates and, if one passes, its split.
    std::optional<Cut> chooseCut(TreeNode& node, const Histograms& histograms) const
    {
        std::vector<std::optional<Cut>> cuts(m_tree.features.size());
        parallelFor(m_features.size(), m_progress.silent(), [&](size_t i) {
            const int feature = m_features[i];
            std::vector<Summary> byLevel(histograms[feature].size());
            std::ranges::transform(histograms[feature], byLevel.begin(), totalOf);
            cuts[feature] = bestCut(m_insight, byLevel, m_tree.features[feature].ordered, node.fit);
        });
        for (const int feature : m_features) {
            if (const auto& cut = cuts[feature])
                node.candidates.push_back({feature, cut->bits});
        }
        std::ranges::stable_sort(node.candidates, std::greater(), &Candidate::bits);

        const auto isChosen = [&](const Candidate& candidate) {
            return std::ranges::count(m_options.chosen, ChosenSplit{node.path, m_tree.features[candidate.feature].name})
                > 0;
        };
        node.chosenByUser = std::ranges::any_of(node.candidates, isChosen);
        std::optional<HeldOutBaseline> baseline;
        for (const Candidate& candidate : node.candidates) {
            if (node.chosenByUser ? !isChosen(candidate) : candidate.bits < m_options.minBits)
                continue;
            const auto& byLevel = histograms[candidate.feature];
            if (!baseline) {
                FoldSummaries folds;
                for (const FoldSummaries& level : byLevel) {
                    for (int fold = 0; fold < foldCount; ++fold)
                        folds[fold].add(level[fold]);
                }
                baseline.emplace(m_insight.forHeldOut(), folds, node.fit);
            }
            m_progress.check();
            const HeldOutGain gain = heldOutGainOfCut(m_insight.forHeldOut(), byLevel,
                                                      m_tree.features[candidate.feature].ordered, *baseline);
            if (m_options.heldOut && !node.chosenByUser && !confirms(candidate.bits, gain, byLevel, node.fit))
                continue;
            node.feature = candidate.feature;
            node.bits = candidate.bits;
            node.heldOutBits = gain.total();
            return cuts[candidate.feature];
        }
        return {};
    }

    /// Noise makes many small gains, so one must hold clearly on the held-out folds. A large gain may come from long
    /// runs, as a chromatin state's does; those gain unevenly across folds even where they are real, and by chance
    /// where they are not. So it must hold more clearly still, or else be well beyond chance.
    bool confirms(double bits, const HeldOutGain& gain, std::span<const FoldSummaries> byLevel,
                  const InsightFit& node) const
    {
        constexpr double largeBits = 30;
        constexpr double fewestHeldOutBits = 8;
        constexpr double timesChance = 1.5;
        const auto holdsBy = [&](double errors) { return gain.total() > errors * gain.standardError(); };
        if (m_options.lenient)
            return holdsBy(1);
        if (bits < largeBits)
            return holdsBy(2) && gain.total() > fewestHeldOutBits;
        return holdsBy(3) || (holdsBy(1) && bits > timesChance * chanceBits(m_insight.forHeldOut(), byLevel, node));
    }

    std::array<NodeRows, 2> divide(int index, const NodeRows& rows) const
    {
        const TreeNode& node = m_tree.nodes[index];
        std::array<bool, 256> isHigh{};
        for (int level = 0; level < 256; ++level)
            isHigh[level] = m_tree.goesHigh(node, level);
        return rows.divide(node.feature, isHigh);
    }

    /// Repeats the earlier tree's split, which stands as long as its feature is still in use.
    void follow(int index, const NodeRows& rows, const TreeNode& earlier)
    {
        m_tree.nodes[index] = earlier;
        std::erase_if(m_tree.nodes[index].candidates,
                      [&](const Candidate& c) { return std::ranges::count(m_features, c.feature) == 0; });
        if (earlier.isLeaf())
            return;
        const int high = m_tree.nodes[index].high = int(m_tree.nodes.size());
        m_tree.nodes[index].low = high + 1;
        for (const int child : {earlier.high, earlier.low})
            m_tree.nodes.emplace_back(m_earlier->nodes[child].asLeaf()).candidates.clear();
        const auto sides = divide(index, rows);
        growFrom(high, sides[0], {}, earlier.high);
        growFrom(high + 1, sides[1], {}, earlier.low);
    }

    void growFrom(int index, const NodeRows& rows, Histograms histograms, int earlierNode)
    {
        if (earlierNode >= 0) {
            const TreeNode& earlier = m_earlier->nodes[earlierNode];
            if (earlier.isLeaf() || std::ranges::count(m_features, earlier.feature) > 0)
                return follow(index, rows, earlier);
        }
        if (histograms.empty())
            histograms = histogramsOf(rows);
        const auto cut = chooseCut(m_tree.nodes[index], histograms);
        if (!cut) {
            m_progress.report(double(m_rowsDone += rows.size()) / double(m_table.size()));
            return;
        }

        const TreeNode parent = m_tree.nodes[index];
        std::array<int, 2> children{};
        for (const int side : {0, 1}) {
            Summary summary;
            for (int level = 0; level < int(histograms[parent.feature].size()); ++level) {
                if (cut->sideOf(level) == side)
                    summary.add(totalOf(histograms[parent.feature][level]));
            }
            children[side] = addNode(parent.path + "HL"[side], summary, cut -> fits[side]);
        }
        TreeNode& node = m_tree.nodes[index];
        std::tie(node.high, node.low, node.highLevels, node.lowLevels) =
            std::tie(children[0], children[1], cut->levels[0], cut->levels[1]);
        if (m_watch)
            m_watch(m_tree);

        // Only the smaller side is summed; the larger is what remains.
        const auto sides = divide(index, rows);
        const bool smaller = sides[1].size() < sides[0].size();
        Histograms ofSmaller = histogramsOf(sides[smaller]);
        for (const int feature : m_features) {
            for (size_t level = 0; level < histograms[feature].size(); ++level) {
                for (int fold = 0; fold < foldCount; ++fold)
                    histograms[feature][level][fold].add(ofSmaller[feature][level][fold], -1);
            }
        }
        growFrom(children[smaller], sides[smaller], std::move(ofSmaller), -1);
        growFrom(children[!smaller], sides[!smaller], std::move(histograms), -1);
    }

    const SummaryTable& m_table;
    const Insight& m_insight;
    const GrowthOptions& m_options;
    const Progress& m_progress;
    const std::function<void(const Tree&)>& m_watch;
    const Tree* m_earlier = nullptr;
    std::vector<int> m_features;
    Tree m_tree;
    size_t m_rowsDone = 0;
};

}

std::pair<FoldSummaries, InsightFit> Summarised::root() const
{
    const FoldSummaries& folds = table->folds();
    const Summary all = totalOf(folds);
    if (all.sites() <= 0)
        throw Error("The chosen chromosomes and regions have no informative sites.");
    return {folds, insight.fit(all, insight.fitWithoutPrior(all))};
}

Tree growTree(const Summarised& data, const GrowthOptions& options, const Progress& progress,
              const std::function<void(const Tree&)>& watch, const Tree* earlier)
{
    return Grower(data, options, progress, watch).grow(data, earlier);
}

}
