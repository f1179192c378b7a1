#include "model/tree/Information.h"

#include "model/core/Parallel.h"
#include "model/tree/Cuts.h"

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

    Marginal of(int first, int second, const Progress& progress) const
    {
        const SummaryTable& table = *m_data.table;
        std::map<int, std::vector<const SummaryTable::Row*>> cells;
        std::vector<std::vector<const SummaryTable::Row*>*> cellOfKey(1 << 16);
        for (const SummaryTable::Row& row : table.rows()) {
            const int key = table.level(row, first) << 8 | table.level(row, second);
            if (!cellOfKey[key])
                cellOfKey[key] = &cells[key];
            cellOfKey[key]->push_back(&row);
        }
        Marginal marginal{-toBits(m_root.second.logLikelihood), {}};
        for (int fold = 0; fold < foldCount; ++fold)
            marginal.heldOut.bits[fold] = -toBits(m_baseline.logLikelihoods[fold]);
        for (const auto& [key, rows] : cells) {
            progress.check();
            FoldSummaries folds;
            for (const SummaryTable::Row* row : rows)
                folds[row->fold].add(row->summary);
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
    Information information;
    for (int feature = 0; feature < int(data.features.size()); ++feature) {
        if (!options.without.contains(data.features[feature].name))
            information.features.push_back({feature, 0, InformationCurve()});
    }
    const MarginalFitter fitter(data);
    std::vector<Marginal> singles(data.features.size());
    parallelFor(information.features.size(), progress.part(0, 0.6, "Measuring each feature's information"),
                [&](size_t i) {
                    FeatureInformation& entry = information.features[i];
                    singles[entry.feature] = fitter.of(entry.feature, entry.feature, progress);
                    entry.marginal = singles[entry.feature].bits;
                    GrowthOptions regrowth = options;
                    regrowth.without << data.features[entry.feature].name;
                    entry.without = InformationCurve(growTree(data, regrowth, progress.silent(), {}, &grown));
                });

    for (const FeatureInformation& first : information.features) {
        for (const FeatureInformation& second : information.features) {
            if (first.feature < second.feature)
                information.synergy.push_back({first.feature, second.feature});
        }
    }
    parallelFor(information.synergy.size(), progress.part(0.6, 1, "Measuring synergy"), [&](size_t i) {
        const auto [first, second] = std::pair(information.synergy[i].first, information.synergy[i].second);
        information.synergy[i] =
            synergyOf(first, second, fitter.of(first, second, progress), {&singles[first], &singles[second]});
    });
    return information;
}

}
