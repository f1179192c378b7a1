#include "model/insight/Insight.h"

#include "model/insight/Likelihood.h"

#include <cmath>

namespace fitcanyon {
namespace {

/// Each kind of site with a known ancestor, as its full probability, weighted by the number of ways in which it can
/// arise.
std::array<Term, 5> kindsOfSite(const NeutralRates& rates, const Beta& beta)
{
    const auto [lambda, t] = rates;
    const double kept = neutralBase(1, lambda);
    const double changed = neutralBase(0, lambda);
    return {{{1, (1 - t) * kept, {1, -lambda, -t, lambda * t}},
             {3, (1 - t) * changed, {0, lambda / 3, 0, 0}},
             {3, t / 3 * (beta[0] * kept + beta[2] * changed), {0, 0, t / 3, -lambda * t / 3}},
             {3, t / 3 * (beta[0] * changed + beta[2] * kept), {}},
             {3, t / 3 * beta[1] * (kept + changed), {}}}};
}

}

Beta Insight::betaOf(const Summary& summary) const
{
    // Far less than one polymorphism: it gives the genome's β to a set with none nearby, and keeps every share above 0.
    constexpr double leastPrior = 1e-4;
    Beta beta;
    double total = 0;
    for (int i = 0; i < 3; ++i) {
        beta[i] = std::max(summary.totals[Totals::NeutralAlleles + i], 0.0) * m_scale
            + std::max(m_priorSites, leastPrior) * m_background.beta[i];
        total += beta[i];
    }
    for (double& share : beta)
        share /= total;
    return beta;
}

void Insight::appendPrior(std::vector<Term>& terms, const InsightFit& parent, const Beta& beta) const
{
    if (m_priorSites <= 0)
        return;
    const auto drawn = kindsOfSite(m_background.meanRates, parent.beta);
    auto fitted = kindsOfSite(m_background.meanRates, beta);
    for (size_t i = 0; i < fitted.size(); ++i) {
        fitted[i].weight *= m_priorSites * ratioOf(drawn[i], parent);
        terms.push_back(fitted[i]);
    }
}

std::vector<Term> Insight::termsOf(const Summary& summary) const
{
    std::vector<Term> terms;
    terms.reserve(binCount + 16);
    summary.appendTerms(terms, betaOf(summary), m_background.beta, m_scale);
    return terms;
}

std::vector<Term> Insight::objective(const Summary& summary, const InsightFit& parent) const
{
    std::vector<Term> terms = termsOf(summary);
    appendPrior(terms, parent, betaOf(summary));
    return terms;
}

InsightFit Insight::fit(const Summary& summary, const InsightFit& parent) const
{
    InsightFit result{maximiseLikelihood(objective(summary, parent), parent), betaOf(summary), 0, sites(summary)};
    result.logLikelihood = logLikelihood(summary, result);
    return result;
}

InsightFit Insight::fitWithoutPrior(const Summary& summary) const
{
    return Insight(m_background, 0, 1 / m_scale).fit(summary, {});
}

double Insight::logLikelihood(const Summary& summary, const InsightFit& fit) const
{
    if (summary.sites() <= 0)
        return 0;
    std::vector<Term> terms;
    terms.reserve(binCount + 8);
    summary.appendTerms(terms, fit.beta, m_background.beta, m_scale);
    return summary.totals[Totals::NeutralLog] * m_scale + fitcanyon::logLikelihood(terms, fit);
}

SiteCounts Insight::counts(const Summary& summary, const InsightFit& fit) const
{
    const auto scaled = [&](const Variation& sum) {
        return Variation{sum.rare * m_scale, sum.common * m_scale, sum.divergent * m_scale};
    };
    const Variation neutral = scaled(summary.neutral(fit.beta, m_background.beta));
    const double weaklySelected = fit.rho * fit.gamma * summary.totals[Totals::RareT] * m_scale;
    return {scaled(summary.observed()),
            neutral,
            {(1 - fit.rho) * neutral.rare + weaklySelected, (1 - fit.rho) * neutral.common,
             (1 - fit.rho + fit.rho * fit.eta) * neutral.divergent}};
}

double entropyLostToSelection(const InsightFit& fit, const NeutralRates& rates)
{
    double lost = 0;
    for (const Term& kind : kindsOfSite(rates, fit.beta))
        lost +=
            kind.weight * (ratioOf(kind, fit) * std::log(ratioOf(kind, fit)) - kind.neutral * std::log(kind.neutral));
    return lost;
}

DerivedValues::DerivedValues(const Parameters& p, const NeutralRates& rates)
    : adaptivePerKb(1000 * p.rho * p.eta * rates.lambda),
      weakPerKb(1000 * p.rho * p.gamma * rates.t * (1 - p.eta * rates.lambda)),
      alpha(p.rho * p.eta / (1 - p.rho + p.rho * p.eta)),
      tau(p.rho * p.gamma / (1 - p.rho + p.rho * p.gamma))
{
}

}
