#pragma once

#include "model/core/Json.h"

#include <QStringList>

#include <algorithm>

namespace fitcanyon {

/// Fitted probabilities are kept this far from 0 and 1.
constexpr double smallestProbability = 1e-7;

/// a + bx + cx²
struct Quadratic {
    double a = 0;
    double b = 0;
    double c = 0;

    double operator()(double x) const { return a + x * (b + c * x); }
};

/// What an annotation's value adds to a score's log odds: a curve that is flat outside a range.
struct Evidence {
    Quadratic curve;
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    double operator()(double value) const { return curve(std::clamp(value, low, high)); }
};

/// One annotation's distribution among non-functional bases (index 0) and functional ones (index 1).
struct CanyonAnnotation {
    QString name;
    bool continuous = false; ///< Normal, as for a conservation score; otherwise Bernoulli.
    std::array<double, 2> mean{}; ///< For presence, its probability.
    std::array<double, 2> deviation{notANumber, notANumber};
    bool neverFalls = false; ///< For a continuous one: a higher value may not give a lower score.

    double logDensity(int component, double value) const;
    /// The log of the ratio of the two densities, as EM uses it.
    double logOdds(double value) const { return logDensity(1, value) - logDensity(0, value); }
    /// The same, ready for many values.
    Quadratic logOddsCurve() const;
    /// The same as scores use it, which honours `neverFalls`.
    Evidence evidence() const;

    void fields(auto&& field)
    {
        field("name", name);
        field("continuous", continuous);
        field("mean_nonfunctional", mean[0]);
        field("mean_functional", mean[1]);
        field("sd_nonfunctional", deviation[0]);
        field("sd_functional", deviation[1]);
        field("never_falls", neverFalls);
    }
};

struct CanyonFit {
    QString cellType; ///< Empty for the pooled fit.
    double sites = 0;
    double prior = 0;
    std::vector<CanyonAnnotation> annotations;
    std::vector<double> trace; ///< The log likelihood, in nats, after each round.
    bool converged = false;
    int starts = 1; ///< How many EM was run from. The trace is that of the best.
    bool classesFromPeaks = false; ///< Conservation was measured in classes that the peaks alone gave.
    QString noScore = {}; ///< Why the fit gives no score, as a sentence. Empty if it gives one.

    double logLikelihood() const { return trace.empty() ? notANumber : trace.back(); }
    /// NaN for a continuous annotation, and where a class has a peak at all of its bases or at none: the ratio would
    /// then only show the floor.
    double oddsRatio(const CanyonAnnotation& annotation) const;
    /// Why a peak has no odds ratio, or where a conservation score stops counting. Mostly empty.
    QString noteOn(const CanyonAnnotation& annotation) const;

    void fields(auto&& field)
    {
        field("cell_type", cellType);
        field("sites", sites);
        field("prior", prior);
        field("annotations", annotations);
        field("trace", trace);
        field("converged", converged);
        field("starts", starts);
        field("classes_from_peaks", classesFromPeaks);
        field("no_score", noScore);
    }
};

struct CanyonModel {
    CanyonFit pooled;
    QStringList pooledCellTypes;
    std::vector<CanyonFit> cellTypes;
    QStringList leftOut; ///< Cell types with too few annotations for a fit of their own.
    QString training; ///< In words.
    QString digest; ///< Of the data and settings that it came from.
    /// One start, no checks, gaps read as bases without peaks. A saved fit that does not say is of this kind.
    bool published = true;

    /// Null if the cell type has no fit. An empty name gives the pooled one.
    const CanyonFit* fitFor(const QString& cellType) const;
    /// Empty if it has a score.
    QString whyNoScore(const QString& cellType) const;
    /// The cell types whose fits give no score.
    QStringList unscored() const;

    void fields(auto&& field)
    {
        field("pooled", pooled);
        field("pooled_cell_types", pooledCellTypes);
        field("cell_types", cellTypes);
        field("left_out", leftOut);
        field("training", training);
        field("digest", digest);
        field("published", published);
    }
};

/// Whether the name is that of a mark of silenced chromatin, such as H3K27me3.
bool marksRepression(const QString& annotation);
/// Whether it is that of a well-known mark of open, bound or transcribed chromatin, such as H3K27ac.
bool marksActivity(const QString& annotation);

inline double logit(double probability)
{
    return std::log(probability / (1 - probability));
}

inline double logistic(double logOdds)
{
    return 1 / (1 + std::exp(-logOdds));
}

}
