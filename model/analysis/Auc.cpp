#include "model/analysis/Auc.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

namespace fitcanyon {
namespace {

/// Negatives, then positives.
using ClassCounts = std::array<double, 2>;
using CountsByScore = std::map<float, ClassCounts, std::greater<>>;

ClassCounts totalsOf(const CountsByScore& counts)
{
    ClassCounts totals{};
    for (const auto& [score, here] : counts)
        totals = {totals[0] + here[0], totals[1] + here[1]};
    return totals;
}

/// At each score: the positives above a negative, and the negatives below a positive. Ties count half.
CountsByScore orderedPairsOfEach(const CountsByScore& counts)
{
    CountsByScore pairs;
    double positivesAbove = 0;
    double negativesLeft = totalsOf(counts)[0];
    for (const auto& [score, here] : counts) {
        pairs.emplace_hint(pairs.end(), score, ClassCounts{positivesAbove + here[1] / 2, negativesLeft - here[0] / 2});
        positivesAbove += here[1];
        negativesLeft -= here[0];
    }
    return pairs;
}

/// The pairs in which a variant of one class of `counts` is in the right order with those behind `pairsOfEach`.
double orderedPairs(const CountsByScore& counts, const CountsByScore& pairsOfEach, int label)
{
    double sum = 0;
    for (const auto& [score, here] : counts)
        sum += here[label] * pairsOfEach.at(score)[label];
    return sum;
}

/// The 97.5% point of Student's t, by its series in 1 / degrees (Abramowitz and Stegun 26.7.5). Within 1% from two
/// degrees of freedom on.
double studentQuantile(double degrees)
{
    return 1.95996 + (2.37227 + (2.82250 + (2.55585 + 1.58953 / degrees) / degrees) / degrees) / degrees;
}

}

ClassSize classSizeOf(std::span<const LabelledVariant> variants, bool positive)
{
    std::map<int, int> inGene;
    for (const LabelledVariant& variant : variants) {
        if (variant.isPositive == positive)
            ++inGene[variant.gene];
    }
    ClassSize size{0, int(inGene.size())};
    double squares = 0;
    for (const auto& [gene, count] : inGene) {
        size.variants += count;
        squares += double(count) * count;
    }
    size.effectiveGenes = squares > 0 ? double(size.variants) * size.variants / squares : 0;
    return size;
}

Auc::Auc(std::span<const LabelledVariant> variants, std::span<const float> scores)
    : m_effectiveGenes(
          std::min(classSizeOf(variants, true).effectiveGenes, classSizeOf(variants, false).effectiveGenes))
{
    CountsByScore all;
    std::map<int, CountsByScore> ofGenes;
    for (size_t i = 0; i < variants.size(); ++i) {
        ++all[scores[i]][variants[i].isPositive];
        ++ofGenes[variants[i].gene][scores[i]][variants[i].isPositive];
    }
    const ClassCounts totals = totalsOf(all);
    const CountsByScore pairsOfEach = orderedPairsOfEach(all);
    const double pairs = orderedPairs(all, pairsOfEach, 1);
    m_area = pairs / (totals[0] * totals[1]);
    for (const auto& [gene, own] : ofGenes) {
        // A pair within the gene is among those of its positives, and again among those of its negatives.
        const double lost = orderedPairs(own, pairsOfEach, 0) + orderedPairs(own, pairsOfEach, 1)
            - orderedPairs(own, orderedPairsOfEach(own), 1);
        const ClassCounts gone = totalsOf(own);
        m_withoutEachGene.push_back((pairs - lost) / ((totals[0] - gone[0]) * (totals[1] - gone[1])));
    }

    ClassCounts above{};
    for (const auto& [score, here] : all) {
        above = {above[0] + here[0], above[1] + here[1]};
        const QPointF point(above[0] / totals[0], above[1] / totals[1]);
        const double precision = above[1] / (above[0] + above[1]);
        m_averagePrecision += precision * here[1] / totals[1];
        if ((point - m_roc.back()).manhattanLength() > 0.002 || above == totals) {
            m_roc << point;
            m_precisionRecall << QPointF(point.y(), precision);
        }
    }
}

double Auc::halfWidth(std::span<const double> withoutEachGene) const
{
    const auto genes = double(withoutEachGene.size());
    const double mean = std::accumulate(withoutEachGene.begin(), withoutEachGene.end(), 0.0) / genes;
    double squares = 0;
    for (const double value : withoutEachGene)
        squares += (value - mean) * (value - mean);
    return studentQuantile(std::max(m_effectiveGenes - 1, 1.0)) * std::sqrt(squares * (genes - 1) / genes);
}

double Auc::doubtAt(double perfectArea) const
{
    return m_area == perfectArea ? 1 - std::pow(0.025, 1 / m_effectiveGenes) : 0;
}

AucEstimate Auc::area() const
{
    if (m_area == 0 || m_area == 1)
        return {m_area, m_area - doubtAt(1), m_area + doubtAt(0)};
    // Symmetric in the log odds, whose slope is 1 / (A (1 - A)), so the interval stays within 0 and 1.
    const double odds = m_area / (1 - m_area);
    const double factor = std::exp(halfWidth(m_withoutEachGene) / (m_area * (1 - m_area)));
    return {m_area, 1 / (1 + factor / odds), 1 / (1 + 1 / (odds * factor))};
}

AucEstimate Auc::gainOver(const Auc& other) const
{
    std::vector<double> gains(m_withoutEachGene.size());
    std::ranges::transform(m_withoutEachGene, other.m_withoutEachGene, gains.begin(), std::minus());
    const double gain = m_area - other.m_area;
    const double half = halfWidth(gains);
    const double below = std::hypot(half, doubtAt(1), other.doubtAt(0));
    const double above = std::hypot(half, doubtAt(0), other.doubtAt(1));
    return {gain, std::max(gain - below, -1.0), std::min(gain + above, 1.0)};
}

}
