#include "model/canyon/Expectation.h"

#include "model/core/Parallel.h"
#include "model/core/Vectorised.h"

#include <bit>
#include <numbers>
#include <numeric>

namespace fitcanyon {
namespace {

/// A product of this many factors of at most 2 stays finite.
constexpr size_t rowsPerBlock = 512;
using RowBlock = std::array<double, rowsPerBlock>;

/// Sums are kept in this many parts, which fixes their order and lets the compiler use vectors.
constexpr size_t lanes = 8;
using Lanes = std::array<double, lanes>;

struct ChunkSums {
    double logRatio = 0;
    std::vector<double> byPattern;
    std::vector<Moments> moments;
};

/// e^-|x| to 15 digits, without a branch or a call.
double expOfMinusAbs(double x)
{
    // Adding this leaves the nearest whole number in the lowest bits.
    constexpr double rounder = 0x1.8p52;
    constexpr double ln2High = 0x1.62e42fee00000p-1;
    constexpr double ln2Low = 0x1.a39ef35793c76p-33;
    const double exponent = std::max(-std::abs(x), -700.0);
    const double shifted = exponent * std::numbers::log2e + rounder;
    const double doublings = shifted - rounder;
    const double r = exponent - doublings * ln2High - doublings * ln2Low;
    const double r2 = r * r;
    // The Padé approximant of order five.
    const double even = 30240 + r2 * (3360 + r2 * 30);
    const double odd = r * (15120 + r2 * (420 + r2));
    return (even + odd) / (even - odd) * std::bit_cast<double>((std::bit_cast<uint64_t>(shifted) + 1023) << 52);
}

template <class Term>
double sumOver(size_t size, Term term)
{
    Lanes sums{};
    size_t i = 0;
    for (; i + lanes <= size; i += lanes) {
        for (size_t lane = 0; lane < lanes; ++lane)
            sums[lane] += term(i + lane);
    }
    for (; i < size; ++i)
        sums[0] += term(i);
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

/// Replaces log odds by weighted posteriors, and returns Σ weight · log(1 + odds).
double toPosteriors(RowBlock& values, std::span<const uint16_t> weights)
{
    double logRatio = sumOver(weights.size(), [&](size_t i) { return weights[i] * std::max(values[i], 0.0); });
    RowBlock factors;
    std::fill(factors.begin() + ptrdiff_t(weights.size()), factors.end(), 1);
    for (size_t i = 0; i < weights.size(); ++i) {
        const double small = expOfMinusAbs(values[i]);
        factors[i] = 1 + small;
        values[i] = weights[i] * (values[i] >= 0 ? 1 : small) / factors[i];
    }
    // Nearly every row is one base, and those share one logarithm.
    if (std::accumulate(weights.begin(), weights.end(), 0U) > weights.size()) {
        for (size_t i = 0; i < weights.size(); ++i) {
            if (weights[i] > 1)
                logRatio += (weights[i] - 1) * std::log(factors[i]);
        }
    }
    for (size_t half = rowsPerBlock / 2; half > 0; half /= 2) {
        for (size_t i = 0; i < half; ++i)
            factors[i] *= factors[half + i];
    }
    return logRatio + std::log(factors[0]);
}

ChunkSums expectRows(const TrainingSet::Rows& rows, const std::vector<double>& patternLogOdds,
                     const std::vector<Quadratic>& quadratics)
{
    ChunkSums sums{0, std::vector<double>(rows.patternIds.size()), std::vector<Moments>(quadratics.size())};
    for (size_t first = 0; first < rows.pattern.size(); first += rowsPerBlock) {
        const size_t size = std::min(rowsPerBlock, rows.pattern.size() - first);
        const uint16_t* patterns = &rows.pattern[first];
        // Neighbouring rows mostly share their pattern.
        std::array<uint16_t, rowsPerBlock + 1> starts;
        size_t runs = 1;
        starts[0] = 0;
        for (size_t i = 1; i < size; ++i) {
            if (patterns[i] != patterns[i - 1]) [[unlikely]]
                starts[runs++] = uint16_t(i);
        }
        starts[runs] = uint16_t(size);

        RowBlock posterior;
        for (size_t run = 0; run < runs; ++run)
            std::fill(posterior.data() + starts[run], posterior.data() + starts[run + 1],
                      patternLogOdds[rows.patternIds[patterns[starts[run]]]]);
        for (size_t j = 0; j < quadratics.size(); ++j) {
            const float* values = &rows.values[j][first];
            const Quadratic curve = quadratics[j];
            for (size_t i = 0; i < size; ++i)
                posterior[i] += values[i] * (curve.b + curve.c * values[i]);
        }
        sums.logRatio += toPosteriors(posterior, std::span(rows.weight).subspan(first, size));
        for (size_t run = 0; run < runs; ++run)
            sums.byPattern[patterns[starts[run]]] +=
                sumOver(starts[run + 1] - starts[run], [&](size_t i) { return posterior[starts[run] + i]; });
        for (size_t j = 0; j < quadratics.size(); ++j) {
            const float* values = &rows.values[j][first];
            sums.moments[j].sum += sumOver(size, [&](size_t i) { return posterior[i] * values[i]; });
            sums.moments[j].squares += sumOver(size, [&](size_t i) { return posterior[i] * values[i] * values[i]; });
        }
    }
    return sums;
}

void addPatterns(std::vector<Moments>& moments, const TrainingSet& set, const std::vector<double>& weights)
{
    for (size_t pattern = 0; pattern < weights.size(); ++pattern) {
        for (size_t j = 0; j < moments.size(); ++j) {
            const Level mark = set.patterns[pattern][j];
            const double present = mark == TrainingSet::Present ? weights[pattern] : 0;
            moments[j].weight += mark == TrainingSet::Missing ? 0 : weights[pattern];
            moments[j].sum += present;
            moments[j].squares += present;
        }
    }
}

}

Expectation expect(const TrainingSet& set, const CanyonFit& fit, const std::vector<bool>& ignored,
                   const Progress& progress)
{
    // A continuous annotation's constant goes with the pattern, which knows whether it is missing.
    std::vector<std::array<double, 3>> byMark(fit.annotations.size());
    for (size_t j = 0; j < byMark.size(); ++j) {
        if (!ignored[j])
            byMark[j] = {0, fit.annotations[j].logOdds(0), fit.annotations[j].logOdds(1)};
    }
    std::vector<double> logOdds(set.patterns.size(), logit(fit.prior));
    for (size_t pattern = 0; pattern < logOdds.size(); ++pattern) {
        for (size_t j = 0; j < byMark.size(); ++j)
            logOdds[pattern] += byMark[j][set.patterns[pattern][j]];
    }
    std::vector<Quadratic> quadratics(set.continuous.size());
    std::ranges::transform(set.continuous, quadratics.begin(),
                           [&](size_t j) { return ignored[j] ? Quadratic() : fit.annotations[j].logOddsCurve(); });

    Expectation result{0, 0, std::vector<Moments>(byMark.size())};
    std::vector<double> functional(logOdds.size());
    for (size_t pattern = 0; set.continuous.empty() && pattern < logOdds.size(); ++pattern) {
        const double odds = logOdds[pattern];
        functional[pattern] = set.patternWeights[pattern] * logistic(odds);
        result.logRatio += set.patternWeights[pattern] * (std::max(odds, 0.0) + std::log1p(std::exp(-std::abs(odds))));
    }
    std::vector<ChunkSums> sums(set.chunks.size());
    parallelFor(sums.size(), progress,
                [&](size_t i) { vectorised([&] { sums[i] = expectRows(set.chunks[i], logOdds, quadratics); }); });
    for (size_t i = 0; i < sums.size(); ++i) {
        result.logRatio += sums[i].logRatio;
        for (size_t local = 0; local < sums[i].byPattern.size(); ++local)
            functional[set.chunks[i].patternIds[local]] += sums[i].byPattern[local];
        for (size_t j = 0; j < set.continuous.size(); ++j) {
            result.functional[set.continuous[j]].sum += sums[i].moments[j].sum;
            result.functional[set.continuous[j]].squares += sums[i].moments[j].squares;
        }
    }
    addPatterns(result.functional, set, functional);
    for (const double sites : functional)
        result.functionalSites += sites;
    result.functionalByPattern = std::move(functional);
    return result;
}

std::vector<Moments> momentsOf(const TrainingSet& set)
{
    std::vector<Moments> moments(set.names.size());
    addPatterns(moments, set, set.patternWeights);
    for (const TrainingSet::Rows& rows : set.chunks) {
        for (size_t j = 0; j < set.continuous.size(); ++j) {
            Moments& own = moments[set.continuous[j]];
            for (size_t i = 0; i < rows.weight.size(); ++i) {
                const double weighted = double(rows.weight[i]) * rows.values[j][i];
                own.sum += weighted;
                own.squares += weighted * rows.values[j][i];
            }
        }
    }
    return moments;
}

}
