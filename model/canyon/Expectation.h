#pragma once

#include "model/canyon/CanyonModel.h"
#include "model/canyon/TrainingSet.h"

namespace fitcanyon {

/// Σw, Σwx and Σwx² over the bases where an annotation is not missing.
struct Moments {
    double weight = 0;
    double sum = 0;
    double squares = 0;

    double mean() const { return sum / weight; }
    double variance() const { return std::max(squares / weight - mean() * mean(), 0.0); }
    Moments operator-(const Moments& other) const
    {
        return {weight - other.weight, sum - other.sum, squares - other.squares};
    }
};

/// EM's expectation step.
struct Expectation {
    /// The likelihood ratio of the mixture to its non-functional component alone, as a log.
    double logRatio = 0;
    double functionalSites = 0;
    std::vector<Moments> functional; ///< For each annotation, weighted by the posterior.
    std::vector<double> functionalByPattern = {};
};

/// `fit` has one annotation for each of the set's. Those in `ignored` do not count.
Expectation expect(const TrainingSet& set, const CanyonFit& fit, const std::vector<bool>& ignored,
                   const Progress& progress);

/// Over all bases, unweighted.
std::vector<Moments> momentsOf(const TrainingSet& set);

}
