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
            const double lambda = block.rates.lambda;
            const double t = block.rates.t;
            const auto s = [&](double z) { return z * (1 - lambda) + (1 - z) * lambda / 3; };
            double inBlock = 0;
            const Span span{std::max(block.span.start, region.start), std::min(block.span.end, region.end)};
            for (Position i = span.start; i < span.end; ++i) {
                if (const double z = tags[aligned.tags[i]]; aligned.tags[i] != 0)
                    inBlock +=
                        std::log((1 - rho) * (1 - t) * s(z)
                                 + rho * (z * (1 - eta * lambda) * (1 - gamma * t) + (1 - z) * eta * lambda / 3));
            }
            for (const Polymorphism& site : polymorphismsIn(aligned.polymorphisms, span)) {
                const double a = tags[site.majorTag];
                const double b = tags[site.minorTag];
                inBlock += std::log(site.isCommon ? (1 - rho) * t / 3 * fit.beta[1] * (s(a) + s(b))
                                                  : (1 - rho) * t / 3 * (fit.beta[0] * s(a) + fit.beta[2] * s(b))
                                            + rho * a * (1 - eta * lambda) * gamma * t / 3);
            }
            sum += inBlock;
        }
    }
    return sum;
}

}
