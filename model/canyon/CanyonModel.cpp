#include "model/canyon/CanyonModel.h"

#include "model/core/Text.h"

#include <QRegularExpression>

#include <numbers>

namespace fitcanyon {
namespace {

/// Where `function` turns from below 0 at `low` to above it at `high`.
double turningPoint(const auto& function, double low, double high)
{
    for (int i = 0; i < 60; ++i) {
        const double middle = (low + high) / 2;
        (function(middle) < 0 ? low : high) = middle;
    }
    return high;
}

/// With a wider functional class, the log odds are a parabola that rises again to the left. The nearest likelihood
/// ratio that never falls (its isotonic regression) treats all values below some t as one outcome, whose ratio is
/// F₁(t) / F₀(t), with t where that meets the parabola. Empty if they never meet: then all values are one outcome.
std::optional<double> endOfFlatStart(const CanyonAnnotation& annotation, const Quadratic& curve)
{
    const auto logShareBelow = [&](int k, double value) {
        return std::log(std::erfc((annotation.mean[k] - value) / annotation.deviation[k] / std::numbers::sqrt2) / 2);
    };
    const auto aboveFlat = [&](double t) { return curve(t) - logShareBelow(1, t) + logShareBelow(0, t); };
    const auto reach = [&](double deviations) {
        return std::max(annotation.mean[0] + deviations * annotation.deviation[0],
                        annotation.mean[1] + deviations * annotation.deviation[1]);
    };
    // Further left, erfc underflows.
    const double low = curve.c > 0 ? std::max(reach(-30), -curve.b / (2 * curve.c)) : reach(-30);
    const double high = reach(10);
    if (low >= high || aboveFlat(high) <= 0)
        return {};
    return turningPoint(aboveFlat, low, high);
}

}

double CanyonAnnotation::logDensity(int component, double value) const
{
    if (!continuous)
        return std::log(value > 0 ? mean[component] : 1 - mean[component]);
    const double z = (value - mean[component]) / deviation[component];
    return -z * z / 2 - std::log(deviation[component] * std::sqrt(2 * std::numbers::pi));
}

Quadratic CanyonAnnotation::logOddsCurve() const
{
    if (!continuous)
        return {logOdds(0), logOdds(1) - logOdds(0), 0};
    const double precision0 = 1 / (deviation[0] * deviation[0]);
    const double precision1 = 1 / (deviation[1] * deviation[1]);
    return {logOdds(0), mean[1] * precision1 - mean[0] * precision0, (precision0 - precision1) / 2};
}

Evidence CanyonAnnotation::evidence() const
{
    const Quadratic curve = logOddsCurve();
    if (!neverFalls)
        return {curve};
    if (curve.c >= 0) {
        const auto low = endOfFlatStart(*this, curve);
        return low ? Evidence{curve, *low} : Evidence();
    }
    // A narrower functional class is the same case with the values negated and the classes swapped.
    const CanyonAnnotation mirrored{name, true, {-mean[1], -mean[0]}, {deviation[1], deviation[0]}};
    const auto low = endOfFlatStart(mirrored, mirrored.logOddsCurve());
    return low ? Evidence{.curve = curve, .high = -*low} : Evidence();
}

double CanyonFit::oddsRatio(const CanyonAnnotation& annotation) const
{
    // EM only creeps towards a probability of 0, so it may stop a little above the floor.
    constexpr double fewestBases = 5;
    constexpr double nearFloor = 10 * smallestProbability;
    if (annotation.continuous)
        return notANumber;
    for (const int k : {0, 1}) {
        const double rarer = std::min(annotation.mean[k], 1 - annotation.mean[k]);
        if (rarer < nearFloor || rarer * sites * (k == 1 ? prior : 1 - prior) < fewestBases)
            return notANumber;
    }
    return std::exp(annotation.logOdds(1) - annotation.logOdds(0));
}

QString CanyonFit::noteOn(const CanyonAnnotation& annotation) const
{
    if (!annotation.continuous) {
        if (!std::isnan(oddsRatio(annotation)))
            return {};
        const auto [lower, higher] = std::minmax(annotation.mean[0], annotation.mean[1]);
        const bool isHigherInFunctional = annotation.mean[1] > annotation.mean[0];
        if (higher - lower < 10 * smallestProbability)
            return "does not vary in training";
        if (lower < 1 - higher)
            return isHigherInFunctional ? "only at functional bases" : "never at functional bases";
        return isHigherInFunctional ? "at every functional base" : "at every other base";
    }
    if (annotation.mean[0] == annotation.mean[1] && annotation.deviation[0] == annotation.deviation[1])
        return "too few training bases have a value, so it does not count";
    const Evidence evidence = annotation.evidence();
    if (evidence.curve.b == 0 && evidence.curve.c == 0)
        return "not higher at functional bases, so it does not count";
    if (std::isfinite(evidence.low))
        return "all values below " + formatNumber(evidence.low) + " count alike";
    return std::isfinite(evidence.high) ? "all values above " + formatNumber(evidence.high) + " count alike" : "";
}

const CanyonFit* CanyonModel::fitFor(const QString& cellType) const
{
    if (cellType.isEmpty())
        return &pooled;
    const auto fit = std::ranges::find(cellTypes, cellType, &CanyonFit::cellType);
    return fit == cellTypes.end() ? nullptr : &*fit;
}

QString CanyonModel::whyNoScore(const QString& cellType) const
{
    const CanyonFit* fit = fitFor(cellType);
    return fit ? fit->noScore : QString();
}

QStringList CanyonModel::unscored() const
{
    QStringList names;
    for (const CanyonFit& fit : cellTypes) {
        if (!fit.noScore.isEmpty())
            names << fit.cellType;
    }
    return names;
}

bool marksActivity(const QString& annotation)
{
    static const QRegularExpression names(
        R"(K\d+[ _.-]?ac|K0?4[ _.-]?me[123]|K36[ _.-]?me3|K79[ _.-]?me2|H2A[._F]?Z|DNase|enhancer|promoter|)"
        R"((?<![a-z])(ATAC|FAIRE|DHS|CAGE|RNA|POLR2|Pol[ _.-]?(2|II)|E?P300|CTCF|RAD21|SMC3))",
        QRegularExpression::CaseInsensitiveOption);
    return names.match(annotation).hasMatch() && !marksRepression(annotation);
}

bool marksRepression(const QString& annotation)
{
    // Histone marks of Polycomb and of heterochromatin, then the proteins that write and read them.
    static const QRegularExpression names(
        R"(K0?9[ _.-]?me[23]|K27[ _.-]?me[23]|K20[ _.-]?me3|K119[ _.-]?ub|H2Aub|polycomb|heterochrom|repress|)"
        R"((?<![a-z])(EZH[12]|SUZ12|EED|JARID2|RING1|RNF2|BMI1|PRC[12]|CBX\d|HP1|KAP1|TRIM28|SETDB1|lamin|LMN[AB]))",
        QRegularExpression::CaseInsensitiveOption);
    return names.match(annotation).hasMatch();
}

}
