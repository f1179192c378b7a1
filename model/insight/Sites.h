#pragma once

#include <algorithm>
#include <array>

/// INSIGHT's site probabilities (Gronau et al. 2013), each divided by its probability under neutrality.
namespace fitcanyon {

struct Parameters {
    double rho = 0.1; ///< The share of sites under selection: the score.
    double eta = 0.5; ///< Their divergence, relative to neutral sites.
    double gamma = 0.5; ///< Their polymorphism, likewise.
};

/// The shares of neutral polymorphisms whose derived allele is rare, intermediate and nearly fixed.
using Beta = std::array<double, 3>;

/// A block's neutral rates.
struct NeutralRates {
    double lambda = 0; ///< Divergence.
    double t = 0; ///< Polymorphism: θ times the harmonic number of the sample.
};

/// One site's neutral rates. Its sequence scales rare and common polymorphism apart, so `t` is their mean under the
/// genome's β.
struct SiteRates : NeutralRates {
    SiteRates(const NeutralRates& uniform) : NeutralRates(uniform), rareT(uniform.t), commonT(uniform.t) {}
    SiteRates(const NeutralRates& rates, double rare, double common) : NeutralRates(rates), rareT(rare), commonT(common)
    {
    }

    double rareT;
    double commonT;
};

/// The coefficients of 1, η, γ and ηγ in a selected site's probability.
using Selected = std::array<double, 4>;

/// Sites that each contribute log[(1-ρ)·neutral + ρ·(x0 + η·x1 + γ·x2 + ηγ·x3)].
struct Term {
    double weight;
    double neutral;
    Selected x;
};

inline double selectedPart(const Term& term, const Parameters& p)
{
    return term.x[0] + p.eta * term.x[1] + p.gamma * (term.x[2] + p.eta * term.x[3]);
}

/// Never quite 0, so that its log is finite.
inline double ratioOf(const Term& term, const Parameters& p)
{
    return std::max((1 - p.rho) * term.neutral + p.rho * selectedPart(term, p), 1e-100);
}

/// The probability of a base whose ancestor it is with probability `z`, without selection.
inline double neutralBase(double z, double lambda)
{
    return z * (1 - lambda) + (1 - z) * lambda / 3;
}

/// The probability that a neutral monomorphic site has diverged from its ancestor.
inline double divergedShare(double z, double lambda)
{
    return (1 - z) * (lambda / 3) / neutralBase(z, lambda);
}

/// A selected site is monomorphic with probability z(1-ηλ)(1-γt) + (1-z)ηλ/3, and a neutral one with (1-t)s, where s is
/// neutralBase(). With d = `diverged`, z/s = (1-d)/(1-λ) and (1-z)(λ/3)/s = d, so their ratio is
/// x0(1-ηλ)(1-γt) + ηd/(1-t). Selected sites have only rare alleles, so γ multiplies the rate of those.
inline Selected selectedMonomorphic(double diverged, const SiteRates& rates)
{
    const double x0 = (1 - diverged) / ((1 - rates.lambda) * (1 - rates.t));
    return {x0, diverged / (1 - rates.t) - x0 * rates.lambda, -x0 * rates.rareT, x0 * rates.lambda * rates.rareT};
}

/// A polymorphism with a rare minor allele. `major` and `minor` are the ancestral probabilities.
struct RareAllele {
    RareAllele(double major, double minor, double lambda, const Beta& beta)
        : neutral(beta[0] * neutralBase(major, lambda) + beta[2] * neutralBase(minor, lambda)),
          minorIsDerived(beta[0] * neutralBase(major, lambda) / neutral),
          selected(major / neutral)
    {
    }

    double neutral; ///< Without the factor t/3.
    double minorIsDerived;
    double selected; ///< The coefficient of γ.
};

}
