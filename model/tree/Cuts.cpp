#include "model/tree/Cuts.h"

#include "model/core/Parallel.h"

#include <numeric>

namespace fitcanyon {
namespace {

void tryEveryCut(const Insight& insight, std::span<const Summary> byLevel, const std::vector<int>& order,
                 const InsightFit& node, double fewestSites, std::optional<Cut>& best)
{
    Summary right;
    for (const int level : order)
        right.add(byLevel[level]);
    Summary left;
    for (auto cut = order.begin() + 1; cut < order.end(); ++cut) {
        left.add(byLevel[cut[-1]]);
        right.add(byLevel[cut[-1]], -1);
        if (insight.sites(left) < fewestSites || insight.sites(right) < fewestSites)
            continue;
        const std::array fits{insight.fit(left, node), insight.fit(right, node)};
        const double bits = toBits(fits[0].logLikelihood + fits[1].logLikelihood - node.logLikelihood);
        if (best && bits <= best->bits)
            continue;
        best = {bits, {std::vector(order.begin(), cut), std::vector(cut, order.end())}, fits};
        if (fits[0].rho < fits[1].rho) {
            std::ranges::reverse(best->levels);
            std::ranges::reverse(best->fits);
        }
    }
}

}

int Cut::sideOf(int level) const
{
    for (const int side : {0, 1}) {
        if (std::ranges::count(levels[side], level) > 0)
            return side;
    }
    return fits[0].sites > fits[1].sites ? 0 : 1;
}

std::optional<Cut> bestCut(const Insight& insight, std::span<const Summary> byLevel, bool ordered,
                           const InsightFit& node, double fewestSites)
{
    std::vector<int> order;
    for (int level = 0; level < int(byLevel.size()); ++level) {
        if (byLevel[level].sites() > 0)
            order.push_back(level);
    }
    if (order.size() < 2)
        return {};
    if (!ordered && order.size() > 2) {
        std::vector<double> rho(byLevel.size());
        for (const int level : order)
            rho[level] = insight.fit(byLevel[level], node).rho;
        std::ranges::stable_sort(order, {}, [&](int level) { return rho[level]; });
    }
    std::optional<Cut> best;
    tryEveryCut(insight, byLevel, order, node, fewestSites, best);
    if (ordered && order.size() > 2 && order.front() == missingLevel) {
        std::rotate(order.begin(), order.begin() + 1, order.end());
        tryEveryCut(insight, byLevel, order, node, fewestSites, best);
    }
    if (best) {
        for (std::vector<int>& side : best->levels)
            std::ranges::sort(side, {},
                              [&](int level) { return std::pair(ordered ? 0 : -byLevel[level].sites(), level); });
    }
    return best;
}

double HeldOutGain::total() const
{
    return std::accumulate(bits.begin(), bits.end(), 0.0);
}

double HeldOutGain::standardError() const
{
    const double mean = total() / foldCount;
    double squares = 0;
    for (const double gain : bits)
        squares += (gain - mean) * (gain - mean);
    return std::sqrt(squares * foldCount / (foldCount - 1));
}

HeldOutBaseline::HeldOutBaseline(const Insight& insight, const FoldSummaries& folds, const InsightFit& node)
{
    const Summary total = totalOf(folds);
    for (int fold = 0; fold < foldCount; ++fold) {
        Summary training = total;
        training.add(folds[fold], -1);
        fits[fold] = training.sites() > 0 ? insight.fit(training, node) : node;
        logLikelihoods[fold] = insight.logLikelihood(folds[fold], fits[fold]);
    }
}

double chanceBits(const Insight& insight, std::span<const FoldSummaries> byLevel, const InsightFit& node)
{
    double nats = 0;
    double levels = 0;
    double cells = 0;
    for (const FoldSummaries& folds : byLevel) {
        const Summary whole = totalOf(folds);
        if (insight.sites(whole) < fewestSitesInClass)
            continue;
        const InsightFit fit = insight.fit(whole, node);
        ++levels;
        nats -= fit.logLikelihood;
        for (const Summary& fold : folds) {
            cells += fold.sites() > 0;
            nats += fold.sites() > 0 ? insight.fit(fold, fit).logLikelihood : 0;
        }
    }
    return cells > levels ? toBits(nats) / (cells - levels) * (levels - 1) : 0;
}

HeldOutGain heldOutGainOfCut(const Insight& insight, std::span<const FoldSummaries> byLevel, bool ordered,
                             const HeldOutBaseline& baseline)
{
    std::vector<Summary> totals(byLevel.size());
    std::ranges::transform(byLevel, totals.begin(), totalOf);
    HeldOutGain gain;
    parallelFor(foldCount, {}, [&](size_t fold) {
        std::vector<Summary> training = totals;
        for (size_t level = 0; level < byLevel.size(); ++level)
            training[level].add(byLevel[level][fold], -1);
        const auto cut = bestCut(insight, training, ordered, baseline.fits[fold], fewestSitesInClass / 2);
        if (!cut)
            return;
        std::array<Summary, 2> sides;
        for (size_t level = 0; level < byLevel.size(); ++level)
            sides[cut->sideOf(int(level))].add(byLevel[level][fold]);
        gain.bits[fold] = toBits(insight.logLikelihood(sides[0], cut->fits[0])
                                 + insight.logLikelihood(sides[1], cut->fits[1]) - baseline.logLikelihoods[fold]);
    });
    return gain;
}

}
