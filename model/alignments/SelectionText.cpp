#include "model/alignments/SelectionText.h"

#include "model/core/Json.h"
#include "model/core/Text.h"
#include "model/insight/Likelihood.h"

namespace fitcanyon {
namespace {

constexpr std::array kindsOfVariation{std::pair("rare", &Variation::rare), std::pair("common", &Variation::common),
                                      std::pair("divergent", &Variation::divergent)};

}

QStringList parametersAtBound(const Parameters& fit)
{
    QStringList names;
    if (isAtBound(fit.eta))
        names << "η";
    if (isAtBound(fit.gamma))
        names << "γ";
    return names;
}

QString describeRatios(const Parameters& fit)
{
    const auto describe = [](double ratio) {
        return isAtBound(ratio) ? formatCount(ratio) + " (at its bound)" : formatNumber(ratio);
    };
    return "η " + describe(fit.eta) + ", γ " + describe(fit.gamma);
}

QStringList countColumns()
{
    QStringList columns;
    for (const auto& [name, kind] : kindsOfVariation)
        columns << "Observed " + QString(name) << "Neutral " + QString(name) << "Fitted " + QString(name);
    return columns;
}

QVariantList countCells(const SiteCounts& counts)
{
    QVariantList cells;
    for (const auto& [name, kind] : kindsOfVariation)
        cells << counts.observed.*kind << counts.neutral.*kind << counts.fitted.*kind;
    return cells;
}

QString describeCounts(const SiteCounts& counts)
{
    QStringList parts;
    for (const auto& [name, kind] : kindsOfVariation)
        parts << QString("%1 %2 (%3, %4)")
                     .arg(formatCount(counts.observed.*kind), name, formatCount(counts.neutral.*kind),
                          formatCount(counts.fitted.*kind));
    return "Sites observed (if neutral, as fitted): " + parts.join(", ");
}

QString describeDoubt(const SelectionResult& result)
{
    if (result.doubt == SelectionResult::MoreVariableThanNeutral)
        return "more polymorphic than neutral sites, whose rates therefore do not hold here";
    if (result.doubt == SelectionResult::Misfit)
        return "too many common alleles for its divergence, as when it was sequenced more deeply than neutral sites";
    if (result.doubt == SelectionResult::UncertainRates)
        return "the neutral rates of its sequence, or its calls, are too uncertain to tell";
    return result.tells() ? QString() : "too few sites to tell";
}

QString describeLeftOut(const SelectionResult& result)
{
    QStringList parts;
    for (const auto& [what, bases] : result.leftOut)
        parts << formatBases(bases) + " (" + what + ")";
    return parts.join("; ");
}

QJsonObject selectionAsJson(const SelectionResult& result)
{
    const DerivedValues derived(result.fit, result.meanRates);
    QJsonObject leftOut;
    for (const auto& [what, bases] : result.leftOut)
        leftOut[what] = bases;
    return {{"rho", toJson(result.fit.rho)},
            {"rho_se", toJson(result.errors.rho)},
            {"rho_interval", toJson(result.rhoInterval)},
            {"enough_sites", result.tells()},
            {"doubt", describeDoubt(result)},
            {"corrected_for_sequence", result.correction == Correction::Sequence},
            {"eta_at_bound", isAtBound(result.fit.eta)},
            {"gamma_at_bound", isAtBound(result.fit.gamma)},
            {"counts", toJson(result.counts)},
            {"left_out", leftOut},
            {"eta", toJson(result.fit.eta)},
            {"eta_se", toJson(result.errors.eta)},
            {"gamma", toJson(result.fit.gamma)},
            {"gamma_se", toJson(result.errors.gamma)},
            {"beta", toJson(result.fit.beta)},
            {"nll_nats", 0 - result.fit.logLikelihood},
            {"informative_sites", result.fit.sites},
            {"bases", result.bases},
            {"adaptive_per_kb", toJson(derived.adaptivePerKb)},
            {"weak_per_kb", toJson(derived.weakPerKb)},
            {"dispersion", result.dispersion},
            {"p_selection", toJson(result.pSelection)},
            {"p_adaptation", toJson(result.pAdaptation)},
            {"p_weak_selection", toJson(result.pWeakSelection)},
            {"alpha", toJson(derived.alpha)},
            {"tau", toJson(derived.tau)}};
}

QString describeSelection(const SelectionResult& result)
{
    const QString sites = countOf(result.fit.sites, "informative site") + " in " + formatBases(result.bases);
    QStringList lines;
    if (result.tells()) {
        lines << QString("ρ = %1 (95% interval %2 to %3), from %4.")
                     .arg(result.fit.rho, 0, 'f', 3)
                     .arg(result.rhoInterval[0], 0, 'f', 2)
                     .arg(result.rhoInterval[1], 0, 'f', 2)
                     .arg(sites)
              << describeRatios(result.fit) + ". Test for any selection: p " + formatProbability(result.pSelection)
                + ".";
    } else {
        const QString doubt = describeDoubt(result);
        lines << doubt.first(1).toUpper() + doubt.mid(1) + ": " + sites + ".";
    }
    if (result.doubt != SelectionResult::TooFewSites)
        lines << describeCounts(result.counts) + ".";
    if (!result.leftOut.empty())
        lines << "Left out: " + describeLeftOut(result) + ".";
    if (result.tells() && result.correction != Correction::Sequence)
        lines << caveatOf(result.correction);
    return lines.join('\n');
}

}
