#pragma once

#include "model/insight/Summary.h"

#include <algorithm>

namespace fitcanyon {

constexpr double defaultPriorSites = 347;

/// What a fit says of a set of sites.
struct InsightFit : Parameters {
    Beta beta{};
    double logLikelihood = 0; ///< In nats, without the prior's pseudo-sites.
    double sites = 0;

    void fields(auto&& field)
    {
        field("rho", rho);
        field("eta", eta);
        field("gamma", gamma);
        field("beta1", beta[0]);
        field("beta2", beta[1]);
        field("beta3", beta[2]);
        field("log_likelihood", logLikelihood);
        field("informative_sites", sites);
    }
};

/// A check of a fit: what the sites have, what neutral ones would have, and what the fit expects.
struct SiteCounts {
    Variation observed;
    Variation neutral;
    Variation fitted;

    void fields(auto&& field)
    {
        field("observed", observed);
        field("neutral", neutral);
        field("fitted", fitted);
    }
};

/// The genome as a whole, fixed once for each alignment database.
struct Background {
    Beta beta{};
    NeutralRates meanRates;
};

/// Fits INSIGHT to summaries.
class Insight {
public:
    /// A site of full weight counts `fullWeight` in the summaries: the number of cell types, as a rule.
    Insight(const Background& background, double priorSites, double fullWeight = 1)
        : m_background(background), m_priorSites(priorSites), m_scale(1 / fullWeight)
    {
    }

    /// The prior draws its pseudo-sites from `parent`.
    InsightFit fit(const Summary& summary, const InsightFit& parent) const;
    /// For a set that has no parent: its own maximum-likelihood fit stands in.
    InsightFit fitWithoutPrior(const Summary& summary) const;
    /// The likelihood of any sites under a given fit.
    double logLikelihood(const Summary& summary, const InsightFit& fit) const;
    std::vector<Term> termsOf(const Summary& summary) const;
    /// What fit() maximises: the sites' terms, then the prior's.
    std::vector<Term> objective(const Summary& summary, const InsightFit& parent) const;

    /// With at least the default prior: a fit at ρ = 1 would call a held-out site impossible.
    Insight forHeldOut() const { return {m_background, std::max(m_priorSites, defaultPriorSites), 1 / m_scale}; }

    SiteCounts counts(const Summary& summary, const InsightFit& fit) const;

    double sites(const Summary& summary) const { return summary.sites() * m_scale; }
    double scale() const { return m_scale; }

private:
    Beta betaOf(const Summary& summary) const;
    void appendPrior(std::vector<Term>& terms, const InsightFit& parent, const Beta& beta) const;

    Background m_background;
    double m_priorSites;
    double m_scale;
};

/// How many nats more a site's variation would have, in expectation, with ρ = 0.
double entropyLostToSelection(const InsightFit& fit, const NeutralRates& rates);

struct DerivedValues {
    DerivedValues(const Parameters& p, const NeutralRates& rates);

    double adaptivePerKb; ///< Adaptive substitutions.
    double weakPerKb; ///< Weakly deleterious polymorphisms.
    double alpha; ///< The share of substitutions that are adaptive.
    double tau; ///< The share of polymorphisms that are weakly deleterious.
};

}
