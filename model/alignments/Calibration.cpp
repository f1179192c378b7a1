#include "model/alignments/Calibration.h"

#include "model/core/Parallel.h"
#include "model/insight/Likelihood.h"

namespace fitcanyon {
namespace {

/// A set of few stretches has the heavy tails of a single one, which a variance understates. This is the factor that
/// keeps tests of the genome's own ρ, η and γ from rejecting more than 5% of the copies.
double tailDispersion(const std::vector<std::vector<Term>>& copies, const Parameters& genome, const Progress& progress)
{
    // Half the 5% point of the tests at a bound.
    constexpr double boundDrop = 1.3528;
    // The 95% point of 240 copies is itself uncertain; this is its upper confidence limit.
    constexpr double quantile = 0.975;
    std::array<std::vector<double>, 3> ratios;
    ratios.fill(std::vector<double>(copies.size()));
    parallelFor(copies.size(), progress, [&](size_t copy) {
        const std::vector<Term>& terms = copies[copy];
        const double best = bestLikelihood(terms, genome);
        ratios[0][copy] = (best - bestAtRho(terms, genome.rho, genome)) / intervalDrop;
        ratios[1][copy] = (best - bestWithFixed(terms, Eta, genome.eta, genome)) / boundDrop;
        ratios[2][copy] = (best - bestWithFixed(terms, Gamma, genome.gamma, genome)) / boundDrop;
    });
    double highest = 1;
    for (std::vector<double>& ofTest : ratios) {
        std::ranges::sort(ofTest);
        highest = std::max(highest, ofTest[size_t(quantile * double(ofTest.size()))]);
    }
    return highest;
}

}

std::optional<Position> placeForCopy(const Alignments& alignments, int chromosome, Random& random)
{
    const AlignedChromosome aligned = alignments.sitesOf(chromosome);
    if (aligned.blocks.empty())
        return {};
    const Span target = aligned.blocks[random.below(int(aligned.blocks.size()))].span;
    return target.start + random.below(target.length());
}

double dispersionOf(const Copies& copies, const Parameters& genome, const Progress& progress)
{
    constexpr double manyStretches = 40;
    const double ratio = std::fmax(overdispersion(copies.terms, copies.weights, genome), 1);
    if (copies.stretches >= manyStretches || copies.terms.empty())
        return ratio;
    // The excess of a sum's tail over a normal one is led by its skew, which falls with the root of the number of
    // terms.
    const double tailShare = std::min(2 / std::sqrt(copies.stretches), 1.0);
    return ratio + tailShare * std::max(tailDispersion(copies.terms, genome, progress) - ratio, 0.0);
}

RateDoubt::RateDoubt(const Alignments& alignments)
{
    if (alignments.correction() != Correction::Published && alignments.header().neutralPolymorphisms > 0)
        variance.rare = variance.common = 1 / alignments.header().neutralPolymorphisms;
}

RateDoubt::RateDoubt(const Alignments& alignments, const SiteCounts& counts, double tieToSequence, double lost)
    : RateDoubt(alignments)
{
    if (alignments.correction() == Correction::Published)
        return;
    // Seven bases are not all that matters: a word of a repeat's consensus is found only where it has not mutated. A
    // set that is one word has the whole remainder; a mere shift in composition is what the correction knows best.
    const Variation& remainder = alignments.header().sequenceRemainder;
    const double share = tieToSequence * tieToSequence;
    // Losses like the genome's cancel, whether they follow the polymorphisms, as true ones would, or the bases, as
    // errors would. What the set has beyond either may be missing from its count, or from the neutral sites'.
    const double observed = counts.observed.rare + counts.observed.common;
    const double neutral = counts.neutral.rare + counts.neutral.common;
    const double usual = alignments.header().lostPerPolymorphism;
    const double explained = std::clamp(lost, usual * std::min(observed, neutral), usual * std::max(observed, neutral));
    const double missed = (lost - explained) / std::max(observed, 1.0);
    variance.rare += share * remainder.rare + missed * missed;
    variance.common += share * remainder.common + missed * missed;
    variance.divergent += share * remainder.divergent;
}

std::array<double, 2> rhoInterval(std::span<const Term> objective, const Parameters& fit, double dispersion)
{
    return profileInterval(objective, fit, intervalDrop * dispersion);
}

}
