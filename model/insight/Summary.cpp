#include "model/insight/Summary.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace fitcanyon {
namespace {

constexpr int monomorphicBins = 39;
constexpr int rareAlleleSteps = 12;
constexpr int commonAlleleBin = monomorphicBins + 2 * rareAlleleSteps;
static_assert(commonAlleleBin + 1 == binCount);

int stepOf(double fraction, int steps)
{
    return std::clamp(int(fraction * steps), 0, steps - 1);
}

/// Six points with the common sites' mean and covariance (the unscented transform).
void appendCommonSites(std::vector<Term>& terms, const Totals& totals, double neutral, double scale)
{
    const double weight = totals[Totals::CommonSites];
    if (weight <= 0)
        return;
    Selected mean;
    for (int i = 0; i < 4; ++i)
        mean[i] = totals[Totals::CommonSums + i] / weight;
    std::array<std::array<double, 3>, 3> rest{};
    for (int i = 0, field = Totals::CommonProducts; i < 3; ++i) {
        for (int j = i; j < 3; ++j)
            rest[i][j] = totals[field++] / weight - mean[i] * mean[j];
    }
    mean[0] += 1;

    // Cholesky's method. The matrix is all but singular, so rounding is kept from growing.
    for (int i = 0; i < 3; ++i) {
        std::array<double, 3> axis{};
        for (int j = i; j < 3 && rest[i][i] > 0; ++j) {
            const double most = std::sqrt(std::max(rest[j][j], 0.0));
            axis[j] = std::clamp(rest[i][j] / std::sqrt(rest[i][i]), -most, most);
        }
        for (int j = i; j < 3; ++j) {
            for (int k = j; k < 3; ++k)
                rest[j][k] -= axis[j] * axis[k];
        }
        for (const double reach : {-std::sqrt(3.0), std::sqrt(3.0)})
            terms.push_back(
                {scale * weight / 6,
                 neutral,
                 {mean[0] + reach * axis[0], mean[1] + reach * axis[1], mean[2] + reach * axis[2], mean[3]}});
    }
}

/// A bin's centroid alone overstates the likelihood, by a quarter of a nat in a human genome. Two points with its
/// spread do not. Among monomorphic sites, x1 falls as x0 rises; among rare alleles, x2 varies.
void appendWithSpread(std::vector<Term>& terms, const Term& centre, bool isMonomorphic, double meanSquare)
{
    const double mean = centre.x[isMonomorphic ? 0 : 2];
    const double spread = std::min(std::sqrt(std::max(meanSquare - mean * mean, 0.0)), mean / 2);
    if (!(spread > 0))
        return terms.push_back(centre);
    for (const double step : {-spread, spread}) {
        Term& term = terms.emplace_back(centre);
        term.weight /= 2;
        term.x[isMonomorphic ? 0 : 2] += step;
        term.x[1] -= isMonomorphic ? step : 0;
    }
}

}

void Totals::addCommonSites(double weight, double meanDiverged, const NeutralRates& rates)
{
    Selected y = selectedMonomorphic(meanDiverged, rates);
    y[0] -= 1;
    values[CommonSites] += weight;
    for (int i = 0; i < 4; ++i)
        values[CommonSums + i] += weight * y[i];
    for (int i = 0, field = CommonProducts; i < 3; ++i) {
        for (int j = i; j < 3; ++j)
            values[field++] += weight * y[i] * y[j];
    }
}

BinnedSite BinnedSite::monomorphic(double z, const SiteRates& rates)
{
    // Under strong selection the term is about 1 - diverged, so bins are steps of its log; finer ones where sites are
    // many.
    static const auto edges = [] {
        constexpr double floor = 0.03;
        std::array<double, monomorphicBins - 1> all{};
        for (size_t i = 0; i < all.size(); ++i)
            all[i] =
                (1 + floor) * (1 - std::pow(floor / (1 + floor), std::pow(double(i + 1) / monomorphicBins, 1 / 0.7)));
        return all;
    }();
    const double diverged = divergedShare(z, rates.lambda);
    const Selected x = selectedMonomorphic(diverged, rates);
    return {int(std::ranges::upper_bound(edges, diverged) - edges.begin()),
            {1, x, x[0] * x[0]},
            std::log((1 - rates.t) * neutralBase(z, rates.lambda))};
}

BinnedSite BinnedSite::polymorphic(bool isCommon, double major, double minor, const SiteRates& rates,
                                   const Beta& genomeBeta)
{
    if (isCommon) {
        const double either = neutralBase(major, rates.lambda) + neutralBase(minor, rates.lambda);
        return {commonAlleleBin, {1, {}}, std::log(rates.commonT / 3 * genomeBeta[1] * either)};
    }
    const RareAllele allele(major, minor, rates.lambda, genomeBeta);
    const int bin =
        monomorphicBins + 2 * stepOf(allele.selected * genomeBeta[0], rareAlleleSteps) + (allele.minorIsDerived > 0.5);
    // The first sum holds what the neutral part needs, since x0 is 0.
    return {bin,
            {1,
             {allele.minorIsDerived, 0, allele.selected, -allele.selected * rates.lambda},
             allele.selected * allele.selected},
            std::log(rates.rareT / 3 * allele.neutral)};
}

void Summary::add(const BinnedSite& site, double weight)
{
    filled |= uint64_t(1) << site.bin;
    bins[site.bin].add(site.one, weight);
    totals[Totals::NeutralLog] += weight * site.neutralLog;
}

Variation Summary::observed() const
{
    Variation counts{.common = bins[commonAlleleBin].weight};
    for (int index = monomorphicBins; index < commonAlleleBin; ++index)
        counts.rare += bins[index].weight;
    // From x0 = (1-d) / ((1-λ)(1-t)), at the mean rates.
    const auto [lambda, t] = meanRates();
    for (const Bin& bin : std::span(bins).first(monomorphicBins))
        counts.divergent += std::max(bin.weight - bin.sums[0] * (1 - lambda) * (1 - t), 0.0);
    return counts;
}

Variation Summary::neutral(const Beta& beta, const Beta& genomeBeta) const
{
    // t = (1-β2)·rareT + β2·commonT under the genome's β.
    const double commonT = (totals[Totals::T] - (1 - genomeBeta[1]) * totals[Totals::RareT]) / genomeBeta[1];
    return {(1 - beta[1]) * totals[Totals::RareT], beta[1] * commonT, totals[Totals::Lambda] * (1 - meanRates().t)};
}

void Summary::appendTerms(std::vector<Term>& terms, const Beta& beta, const Beta& genomeBeta, double scale) const
{
    // Where rare and common alleles have different rates, another β than the genome's changes their sum, and with it
    // the chance that a neutral site has neither.
    const Variation own = neutral(beta, genomeBeta);
    const double gained = sites() > 0 ? (own.rare + own.common - totals[Totals::T]) / sites() : 0;
    appendCommonSites(terms, totals, 1 - gained, scale);
    for (int index = 0; index < binCount; ++index) {
        const Bin& bin = bins[index];
        if (bin.weight <= 0)
            continue;
        Term term{scale * bin.weight, 1, {}};
        for (int i = 0; i < 4; ++i)
            term.x[i] = bin.sums[i] / bin.weight;
        if (index == commonAlleleBin) {
            term.neutral = beta[1] / genomeBeta[1];
        } else if (index >= monomorphicBins) {
            term.neutral = term.x[0] * beta[0] / genomeBeta[0] + (1 - term.x[0]) * beta[2] / genomeBeta[2];
            term.x[0] = 0;
        }
        appendWithSpread(terms, term, index < monomorphicBins, bin.squares / bin.weight);
    }
}

}
