#include "model/alignments/Contexts.h"

#include <numeric>

namespace fitcanyon {
namespace {

/// The middle of a context, `reach` bases to each side, as the lower of its two strands' numbers.
int wordOf(int context, int reach)
{
    const int length = 2 * reach + 1;
    const int forward = context >> 2 * (contextReach - reach) & ((1 << 2 * length) - 1);
    int reverse = 0;
    for (int i = 0; i < length; ++i)
        reverse = reverse << 2 | (3 - (forward >> 2 * i & 3));
    return std::min(forward, reverse);
}

/// If the true ratios of observed to expected scatter with variance v, a count has the variance e + v·e², which gives
/// v.
double varianceOfRatios(const std::vector<double>& observed, const std::vector<double>& expected)
{
    double excess = 0;
    double squares = 0;
    for (size_t word = 0; word < observed.size(); ++word) {
        excess += std::pow(observed[word] - expected[word], 2) - expected[word];
        squares += expected[word] * expected[word];
    }
    return excess > 0 ? excess / squares : 0;
}

/// Each word's ratio, as its posterior mean under a gamma prior of variance v, which adds 1/v events to both counts. So
/// a genome in which sequence does not matter gets factors of 1, not noise.
std::vector<double> shrunkRatios(const std::vector<double>& observed, const std::vector<double>& expected)
{
    const double variance = varianceOfRatios(observed, expected);
    const double added = std::max(1 / variance, 2.0);
    std::vector<double> ratios(observed.size(), 1);
    for (size_t word = 0; variance > 0 && word < observed.size(); ++word)
        ratios[word] = (observed[word] + added) / (expected[word] + added);
    return ratios;
}

}

void ContextCounts::add(const ContextCounts& other)
{
    for (int context = 0; context < contextCount; ++context) {
        addSite(context, other.m_expected[context]);
        for (const Event event : {Divergent, Rare, Common})
            addEvent(context, event, other.m_observed[event][context]);
    }
}

std::vector<double> ContextCounts::expectedOf(Event event) const
{
    std::vector<double> expected(contextCount);
    std::ranges::transform(m_expected, expected.begin(), event == Divergent ? &NeutralRates::lambda : &NeutralRates::t);
    const double events = std::accumulate(m_observed[event].begin(), m_observed[event].end(), 0.0);
    const double total = std::accumulate(expected.begin(), expected.end(), 0.0);
    for (double& count : expected)
        count *= total > 0 ? events / total : 0;
    return expected;
}

Variation ContextCounts::scatter() const
{
    const auto of = [&](Event event) { return varianceOfRatios(m_observed[event], expectedOf(event)); };
    return {of(Rare), of(Common), of(Divergent)};
}

std::vector<float> ContextCounts::shares() const
{
    double total = 0;
    for (const NeutralRates& sum : m_expected)
        total += sum.t;
    constexpr double least = 0.01 / contextCount;
    std::vector<float> shares;
    for (const NeutralRates& sum : m_expected)
        shares.push_back(float(std::fmax(sum.t / total, least)));
    return shares;
}

std::vector<double> ContextCounts::factorsOf(Event event) const
{
    const std::vector<double>& observed = m_observed[event];
    const std::vector<double> expected = expectedOf(event);
    std::vector<double> factors(contextCount, 1);
    // Through words of 1, 3, 5 and 7 bases, each correcting what the shorter ones leave.
    for (int reach = 0; reach <= contextReach; ++reach) {
        std::vector<double> observedOfWord(1 << 2 * (2 * reach + 1));
        std::vector<double> expectedOfWord(observedOfWord.size());
        for (int context = 0; context < contextCount; ++context) {
            observedOfWord[wordOf(context, reach)] += observed[context];
            expectedOfWord[wordOf(context, reach)] += expected[context] * factors[context];
        }
        const std::vector<double> ratios = shrunkRatios(observedOfWord, expectedOfWord);
        for (int context = 0; context < contextCount; ++context)
            factors[context] *= ratios[wordOf(context, reach)];
    }
    return factors;
}

std::vector<RateFactors> ContextCounts::factors(double commonShare) const
{
    const std::vector<double> divergent = factorsOf(Divergent);
    const std::vector<double> rare = factorsOf(Rare);
    const std::vector<double> common = factorsOf(Common);
    std::vector<RateFactors> all;
    for (int context = 0; context < contextCount; ++context)
        all.push_back({float(divergent[context]), float(std::lerp(rare[context], common[context], commonShare)),
                       float(rare[context]), float(common[context])});
    return all;
}

}
