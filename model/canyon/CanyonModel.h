#pragma once

#include "model/core/Json.h"

#include <QStringList>

namespace fitcanyon {

/// a + bx + cx²
struct Quadratic {
    double a = 0;
    double b = 0;
    double c = 0;

    double operator()(double x) const { return a + x * (b + c * x); }
};

/// One annotation's distribution among non-functional bases (index 0) and functional ones (index 1).
struct CanyonAnnotation {
    QString name;
    bool continuous = false; ///< Normal, as for a conservation score; otherwise Bernoulli.
    std::array<double, 2> mean{}; ///< For presence, its probability.
    std::array<double, 2> deviation{notANumber, notANumber};

    double logDensity(int component, double value) const;
    /// What a value adds to the log odds of being functional.
    double logOdds(double value) const { return logDensity(1, value) - logDensity(0, value); }
    /// The same, ready for many values.
    Quadratic logOddsCurve() const;
    /// For presence.
    double oddsRatio() const { return std::exp(logOdds(1) - logOdds(0)); }

    void fields(auto&& field)
    {
        field("name", name);
        field("continuous", continuous);
        field("mean_nonfunctional", mean[0]);
        field("mean_functional", mean[1]);
        field("sd_nonfunctional", deviation[0]);
        field("sd_functional", deviation[1]);
    }
};

struct CanyonFit {
    QString cellType; ///< Empty for the pooled fit.
    double sites = 0;
    double prior = 0;
    std::vector<CanyonAnnotation> annotations;
    std::vector<double> trace; ///< The log likelihood, in nats, after each round.
    bool converged = false;

    double logLikelihood() const { return trace.empty() ? notANumber : trace.back(); }

    void fields(auto&& field)
    {
        field("cell_type", cellType);
        field("sites", sites);
        field("prior", prior);
        field("annotations", annotations);
        field("trace", trace);
        field("converged", converged);
    }
};

struct CanyonModel {
    CanyonFit pooled;
    QStringList pooledCellTypes;
    std::vector<CanyonFit> cellTypes;
    QStringList leftOut; ///< Cell types with too few annotations for a fit of their own.
    QString training; ///< In words.
    QString digest; ///< Of the data and settings that it came from.

    /// Null if the cell type has no fit. An empty name gives the pooled one.
    const CanyonFit* fitFor(const QString& cellType) const;

    void fields(auto&& field)
    {
        field("pooled", pooled);
        field("pooled_cell_types", pooledCellTypes);
        field("cell_types", cellTypes);
        field("left_out", leftOut);
        field("training", training);
        field("digest", digest);
    }
};

inline double logit(double probability)
{
    return std::log(probability / (1 - probability));
}

inline double logistic(double logOdds)
{
    return 1 / (1 + std::exp(-logOdds));
}

}
