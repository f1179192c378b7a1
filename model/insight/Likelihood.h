#pragma once

#include "model/insight/Sites.h"

#include <span>
#include <vector>

namespace fitcanyon {

constexpr double largestRateRatio = 20;

/// Whether an estimate of η or γ is one of their limits.
inline bool isAtBound(double ratio)
{
    return ratio < 1e-6 || ratio > largestRateRatio - 1e-6;
}

double logLikelihood(std::span<const Term> terms, const Parameters& parameters);

/// The maximum within lowestRho ≤ ρ ≤ highestRho and 0 ≤ η, γ ≤ 20.
Parameters maximiseLikelihood(std::span<const Term> terms, const Parameters& start, double lowestRho = 0,
                              double highestRho = 1);

/// Each is the index of its coefficient in a term; the last coefficient is that of their product.
enum RateRatio { Eta = 1, Gamma = 2 };

double bestLikelihood(std::span<const Term> terms, const Parameters& start);
/// The same with η or γ held at a value.
double bestWithFixed(std::vector<Term> terms, RateRatio ratio, double value, const Parameters& start);
/// The same with ρ held.
double bestAtRho(std::span<const Term> terms, double rho, const Parameters& start);

/// Second derivatives in (ρ, η, γ).
std::array<std::array<double, 3>, 3> likelihoodHessian(std::span<const Term> terms, const Parameters& parameters);

/// How far the estimates from several sets scatter around `truth`, as a multiple of the variance that the model
/// expects: the largest such ratio for ρ, ρη and ργ. Each set counts by its weight.
double overdispersion(std::span<const std::vector<Term>> sets, std::span<const double> weights,
                      const Parameters& truth);

/// From the inverse of the full Hessian, even at a bound. NaN where that gives no positive variance.
Parameters standardErrors(std::span<const Term> terms, const Parameters& parameters);

/// The range of ρ over which the profile likelihood stays within `drop` nats of its maximum, which is at `best`.
std::array<double, 2> profileInterval(std::span<const Term> terms, const Parameters& best, double drop);

}
