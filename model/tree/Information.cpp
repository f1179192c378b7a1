#include "model/tree/Information.h"

#include "model/core/Parallel.h"
#include "model/tree/Cuts.h"

#include <map>
#include <numeric>
#include <set>

namespace fitcanyon {
namespace {

struct Marginal {
    double bits = 0;
    HeldOutGain heldOut;
};

/// Fits every combination of the features' levels apart.
class MarginalFitter {
public:
    explicit MarginalFitter(const Summarised& data)
        : m_data(data), m_root(data.root()), m_baseline(data.insight.forHeldOut(), m_root.first, m_root.second)
    {
    }

    /// `table` must tell both features apart.
    Marginal of(const SummaryTable& table, int first, int second, const Progress& progress) const
    {
        const SummaryTable pair = table.over(std::array{first, second}, progress);
        std::vector<std::vector<size_t>> cells;
        for (size_t row = 0; const SummaryTable::Key& key : pair.keys()) {
            cells.resize(std::max<size_t>(cells.size(), key.fingerprint + 1));
            cells[key.fingerprint].push_back(row++);
        }
        Marginal marginal{-toBits(m_root.second.logLikelihood), {}};
        for (int fold = 0; fold < foldCount; ++fold)
            marginal.heldOut.bits[fold] = -toBits(m_baseline.logLikelihoods[fold]);
        for (const std::vector<size_t>& rows : cells) {
            progress.check();
            FoldSummaries folds;
            for (const size_t row : rows)
                folds[pair.keys()[row].fold].add(pair.summary(row));
            addCell(marginal, folds);
        }
        return marginal;
    }

private:
    void addCell(Marginal& marginal, const FoldSummaries& folds) const
    {
        const Insight& insight = m_data.insight;
        const Summary total = totalOf(folds);
        if (total.sites() <= 0)
            return;
        marginal.bits += toBits(insight.fit(total, m_root.second).logLikelihood);
        for (int fold = 0; fold < foldCount; ++fold) {
            Summary training = total;
            training.add(folds[fold], -1);
            // A cell too small to be a class predicts nothing of its own.
            const InsightFit& whole = m_baseline.fits[fold];
            const bool isFitted = folds[fold].sites() > 0 && insight.sites(training) >= fewestSitesInClass;
            marginal.heldOut.bits[fold] += toBits(
                insight.logLikelihood(folds[fold], isFitted ? insight.forHeldOut().fit(training, whole) : whole));
        }
    }

    const Summarised& m_data;
    std::pair<FoldSummaries, InsightFit> m_root;
    HeldOutBaseline m_baseline;
};

/// Of each pair of features, lower index first, and of each feature with itself.
std::map<std::pair<int, int>, Marginal> marginalsOf(const Summarised& data, const std::vector<int>& features,
                                                    const Progress& progress)
{
    // One pass over the rows serves all pairs that two groups of features have between them.
    struct Task {
        std::vector<int> features;
        std::vector<std::pair<int, int>> pairs;
    };
    std::vector<Task> tasks;
    std::map<std::pair<int, int>, Marginal> marginals;
    const auto groups = groupsOf(features, data.features);
    for (size_t first = 0; first < groups.size(); ++first) {
        for (size_t second = first + (groups.size() > 1); second < groups.size(); ++second) {
            Task& task = tasks.emplace_back();
            std::ranges::set_union(std::set(groups[first].begin(), groups[first].end()),
                                   std::set(groups[second].begin(), groups[second].end()),
                                   std::back_inserter(task.features));
            for (const int one : task.features) {
                for (const int other : task.features) {
                    if (one <= other && marginals.try_emplace({one, other}).second)
                        task.pairs.emplace_back(one, other);
                }
            }
        }
    }
    const MarginalFitter fitter(data);
    parallelFor(tasks.size(), progress, [&](size_t i) {
        const SummaryTable table = data.table->over(tasks[i].features, progress);
        for (const std::pair<int, int>& pair : tasks[i].pairs)
            marginals.at(pair) = fitter.of(table, pair.first, pair.second, progress);
    });
    return marginals;
}

/// Synergy is beyond chance if it holds, with its sign, on held-out folds by three standard errors.
Synergy synergyOf(int first, int second, const Marginal& pair, const std::array<const Marginal*, 2>& singles)
{
    const double bits = pair.bits - singles[0]->bits - singles[1]->bits;
    HeldOutGain excess = pair.heldOut;
    bool bothInform = true;
    for (const Marginal* single : singles) {
        // A feature of noise loses on held-out folds. Counting that loss would make any pair with it look synergistic.
        const double gain = single->heldOut.total();
        for (int fold = 0; gain > 0 && fold < foldCount; ++fold)
            excess.bits[fold] -= single->heldOut.bits[fold];
        bothInform &= gain > 2 * single->heldOut.standardError();
    }
    const double margin = 3 * excess.standardError();
    // Overfitting lowers the held-out figure, so it cannot confirm redundancy alone: both features must have something
    // to share.
    const bool confirmed = bits > 0 ? excess.total() > margin : bothInform && std::max(bits, excess.total()) < -margin;
    return {first, second, bits, excess.total(), confirmed};
}

}

InformationCurve::InformationCurve(const Tree& tree, double TreeNode::* gain)
{
    std::vector<double> reach(tree.nodes.size(), std::numeric_limits<float>::max());
    for (size_t index = 0; index < tree.nodes.size(); ++index) {
        const TreeNode& node = tree.nodes[index];
        if (node.isLeaf())
            continue;
        reach[node.high] = reach[node.low] = node.chosenByUser ? reach[index] : std::min(reach[index], node.bits);
        bits.push_back(node.*gain);
        thresholds.push_back(reach[node.high]);
    }
}

double InformationCurve::at(double minBits) const
{
    double total = 0;
    for (size_t i = 0; i < std::min(bits.size(), thresholds.size()); ++i)
        total += thresholds[i] >= minBits ? bits[i] : 0;
    return total;
}

std::vector<InformationRow> Information::rows(const Tree& grown, double minBits) const
{
    const Tree tree = grown.cutAt(minBits);
    const double total = InformationCurve(tree).at(minBits);
    std::vector<InformationRow> result;
    for (const FeatureInformation& entry : features) {
        InformationRow& row =
            result.emplace_back(InformationRow{entry.feature, 0, entry.marginal, total - entry.without.at(minBits)});
        for (const TreeNode& node : tree.nodes)
            row.tree += node.feature == entry.feature ? node.bits : 0;
    }
    return result;
}

Information measureInformation(const Summarised& data, const GrowthOptions& options, const Tree& grown,
                               const Progress& progress)
{
    std::vector<int> features(data.features.size());
    std::iota(features.begin(), features.end(), 0);
    std::erase_if(features, [&](int feature) { return options.without.contains(data.features[feature].name); });
    const auto marginals = marginalsOf(data, features, progress.part(0, 0.4, "Measuring synergy"));
    Information information;
    for (const int first : features) {
        information.features.push_back({first, marginals.at({first, first}).bits, InformationCurve()});
        for (const int second : features) {
            if (first < second)
                information.synergy.push_back(
                    synergyOf(first, second, marginals.at({first, second}),
                              {&marginals.at({first, first}), &marginals.at({second, second})}));
        }
    }
    parallelFor(features.size(), progress.part(0.4, 1, "Measuring each feature's information"), [&](size_t i) {
        GrowthOptions regrowth = options;
        regrowth.without << data.features[features[i]].name;
        information.features[i].without = InformationCurve(growTree(data, regrowth, progress.silent(), {}, &grown));
    });
    return information;
}

}
