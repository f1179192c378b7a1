#pragma once

#include "model/alignments/Alignments.h"

namespace fitcanyon::test {

/// The slow and obvious version: METHODS' three probabilities, summed one site at a time.
inline double siteBySite(const Alignments& alignments, const InsightFit& fit, const Regions& regions)
{
    const auto [rho, eta, gamma] = Parameters(fit);
    const TagTable& tags = alignments.tags();
    double sum = 0;
    for (const Region& region : regions) {
        const AlignedChromosome aligned = alignments.chromosome(region.chromosome);
        for (const Block& block : blocksIn(aligned.blocks, {region.start, region.end})) {
            const auto ratesAt = [&](Position position) -> SiteRates {
                if (!aligned.isCorrected())
                    return block.rates;
                return scaledRates(aligned.ratesBeforeFactors[&block - aligned.blocks.data()],
                                   alignments.tables().factors[contextAt(aligned.bases, position)]);
            };
            const auto s = [](double z, double lambda) { return z * (1 - lambda) + (1 - z) * lambda / 3; };
            double inBlock = 0;
            const Span span{std::max(block.span.start, region.start), std::min(block.span.end, region.end)};
            for (Position i = span.start; i < span.end; ++i) {
                if (aligned.tags[i] == 0)
                    continue;
                const double z = tags[aligned.tags[i]];
                const SiteRates rates = ratesAt(i);
                const double lambda = rates.lambda;
                const double t = (1 - fit.beta[1]) * rates.rareT + fit.beta[1] * rates.commonT;
                inBlock +=
                    std::log((1 - rho) * (1 - t) * s(z, lambda)
                             + rho * (z * (1 - eta * lambda) * (1 - gamma * rates.rareT) + (1 - z) * eta * lambda / 3));
            }
            for (const Polymorphism& site : polymorphismsIn(aligned.polymorphisms, span)) {
                const double a = tags[site.majorTag];
                const double b = tags[site.minorTag];
                const SiteRates rates = ratesAt(site.position);
                const double lambda = rates.lambda;
                inBlock +=
                    std::log(site.isCommon ? (1 - rho) * rates.commonT / 3 * fit.beta[1] * (s(a, lambda) + s(b, lambda))
                                           : (1 - rho) * rates.rareT / 3
                                         * (fit.beta[0] * s(a, lambda) + fit.beta[2] * s(b, lambda))
                                     + rho * a * (1 - eta * lambda) * gamma * rates.rareT / 3);
            }
            sum += inBlock;
        }
    }
    return sum;
}

}
