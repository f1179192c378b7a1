#include "model/canyon/Expectation.h"

#include "model/core/Parallel.h"

#include <Eigen/Core>

namespace fitcanyon {
namespace {

constexpr int rowsPerBlock = 512;
using RowBlock = Eigen::Array<double, Eigen::Dynamic, 1, 0, rowsPerBlock>;

struct ChunkSums {
    double logRatio = 0;
    std::vector<double> byPattern;
    std::vector<Moments> moments;
};

/// Replaces log odds by posteriors, and returns Σ weight · log(1 + odds).
double toPosteriors(RowBlock& values, const RowBlock& weights)
{
    const RowBlock small = (-values.abs()).exp();
    const double logRatio = (weights * (values.max(0) + (1 + small).log())).sum();
    values = (values >= 0).select(1, small) / (1 + small);
    return logRatio;
}

ChunkSums expectRows(const TrainingSet::Rows& rows, const std::vector<double>& patternLogOdds,
                     const std::vector<Quadratic>& quadratics)
{
    ChunkSums sums{0, std::vector<double>(rows.patternIds.size()), std::vector<Moments>(quadratics.size())};
    std::vector<RowBlock> values(quadratics.size());
    for (size_t first = 0; first < rows.pattern.size(); first += rowsPerBlock) {
        const auto size = Eigen::Index(std::min<size_t>(rowsPerBlock, rows.pattern.size() - first));
        const auto blockOf = [&](const std::vector<float>& column) {
            return Eigen::Map<const Eigen::ArrayXf>(&column[first], size).cast<double>();
        };
        RowBlock posterior(size);
        for (Eigen::Index i = 0; i < size; ++i)
            posterior[i] = patternLogOdds[rows.patternIds[rows.pattern[first + i]]];
        for (size_t j = 0; j < quadratics.size(); ++j) {
            values[j] = blockOf(rows.values[j]);
            posterior += values[j] * (quadratics[j].b + quadratics[j].c * values[j]);
        }
        const RowBlock weights = blockOf(rows.weight);
        sums.logRatio += toPosteriors(posterior, weights);
        posterior *= weights;
        for (Eigen::Index i = 0; i < size; ++i)
            sums.byPattern[rows.pattern[first + i]] += posterior[i];
        for (size_t j = 0; j < quadratics.size(); ++j) {
            sums.moments[j].sum += (posterior * values[j]).sum();
            sums.moments[j].squares += (posterior * values[j].square()).sum();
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
    parallelFor(sums.size(), progress, [&](size_t i) { sums[i] = expectRows(set.chunks[i], logOdds, quadratics); });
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
