#include "model/alignments/Selection.h"

#include "model/alignments/Calibration.h"
#include "model/core/Json.h"
#include "model/core/Parallel.h"
#include "model/insight/Likelihood.h"

#include <set>

namespace fitcanyon {
namespace {

Copies copiesOf(const Alignments& alignments, std::span<const WeightedRegion> set, const Insight& insight,
                const Progress& progress)
{
    std::vector<double> basesUpTo;
    for (const auto& [region, weight] : set)
        basesUpTo.push_back((basesUpTo.empty() ? 0 : basesUpTo.back()) + weight * region.length());

    Copies copies{std::vector<std::vector<Term>>(copyCount), std::vector<double>(copyCount)};
    std::vector<std::pair<int, Position>> drawnStretches(copyCount);
    parallelFor(copyCount, progress, [&](size_t copy) {
        Random random(copy);
        // Even steps through the set and, with them, through the chromosomes that it lies on.
        const double base = (double(copy) + random.uniform()) / copyCount * basesUpTo.back();
        const size_t row =
            std::min<size_t>(std::ranges::upper_bound(basesUpTo, base) - basesUpTo.begin(), set.size() - 1);
        const Region& drawn = set[row].region;
        const Position centre = drawn.start + random.below(drawn.length());
        drawnStretches[copy] = {drawn.chromosome, centre / copiedStretch};
        const auto place = placeForCopy(alignments, drawn.chromosome, random);
        if (!place)
            return;

        const Position shift = *place - centre;
        const Region window{drawn.chromosome, centre - copiedStretch / 2, centre + copiedStretch / 2};
        std::vector<WeightedRegion> moved;
        double bases = 0;
        for (const auto& [region, weight] : rowsOverlapping(set, window)) {
            const Region part = region.clippedTo(window);
            bases += weight * part.length();
            if (part.end + shift > 0)
                moved.push_back({{part.chromosome, std::max(part.start + shift, 0), part.end + shift}, weight});
        }
        const AlignedChromosome aligned = alignments.sitesOf(window.chromosome);
        const auto reached = blocksIn(aligned.blocks, {window.start + shift, *place + 1});
        copies.terms[copy] = insight.termsOf(
            summariseWindow(alignments, moved, {window.chromosome, reached.front().span.start, window.end + shift},
                            NeutralBlocks::Weighted));
        // A stretch is drawn as often as it has bases of the set.
        copies.weights[copy] = 1 / bases;
    });
    copies.stretches = double(std::set(drawnStretches.begin(), drawnStretches.end()).size());
    return copies;
}

/// What a binomial count gains in likelihood if its rate may be up to `most` times the expected one.
double gainFromHigherRate(double observed, double expected, double sites, double most = INFINITY)
{
    const double raised = std::min(observed, most * expected);
    if (!(raised > expected))
        return 0;
    const double others = sites - observed;
    return observed * std::log(raised / expected)
        + (others > 0 ? others * std::log((sites - raised) / (sites - expected)) : 0);
}

/// Selection never adds polymorphisms, though a tiny ρ with a huge γ can mimic that. So the null hypothesis is
/// neutrality at the expected rates or at higher ones: of polymorphism, and of divergence by a tenth or as far as
/// polymorphism is raised too.
double gainFromHigherRates(const SiteCounts& counts, double sites)
{
    const auto& [observed, neutral, fitted] = counts;
    // Repeats alone diverge a twentieth faster than other neutral sites.
    constexpr double tolerated = 1.1;
    const double raised = std::max({observed.rare / neutral.rare, observed.common / neutral.common, tolerated});
    return gainFromHigherRate(observed.rare, neutral.rare, sites)
        + gainFromHigherRate(observed.common, neutral.common, sites)
        + gainFromHigherRate(observed.divergent, neutral.divergent, sites, raised);
}

/// The tests of Gronau et al. 2013: χ² with three degrees of freedom for ρ, and half of χ² with one for η and γ.
/// `dispersionIfNeutral` differs from the fit's own since neutral sites would have more variation to be wrong about.
void addTests(SelectionResult& result, double dispersionIfNeutral)
{
    const std::vector<Term>& terms = result.terms;
    const double best = bestLikelihood(terms, result.fit);
    const double neutral = logLikelihood(terms, {0, 0, 0})
        + (result.correction == Correction::Published ? 0 : gainFromHigherRates(result.counts, result.fit.sites));
    const auto statistic = [&](double null) {
        return std::max(2 * (best - std::max(null, neutral)) / result.dispersion, 0.0);
    };
    const auto atBound = [](double x) { return x < 1e-6 ? 1 : std::erfc(std::sqrt(x / 2)) / 2; };
    const double x = statistic(neutral) * result.dispersion / dispersionIfNeutral;
    result.pSelection = std::erfc(std::sqrt(x / 2)) + std::sqrt(2 * x / std::numbers::pi) * std::exp(-x / 2);
    // The interval must not exclude what the test cannot.
    if (result.correction != Correction::Published && statistic(neutral) < 2 * intervalDrop)
        result.rhoInterval[0] = 0;
    result.pAdaptation = atBound(statistic(bestWithFixed(terms, Eta, 0, result.fit)));
    result.pWeakSelection = atBound(statistic(bestWithFixed(terms, Gamma, 0, result.fit)));
}

SelectionResult::Doubt doubtOf(const SelectionResult& result, double ofShape,
                               const std::array<double, 2>& intervalAtKnownRates)
{
    constexpr double widestTellingInterval = 0.5;
    // ρ rests on the lack of common polymorphisms. Where neutral sites would have fewer than this, none is no surprise.
    constexpr double fewestExpectedCommonAlleles = 3;
    const auto& [observed, neutral, fitted] = result.counts;
    if (intervalAtKnownRates[1] - intervalAtKnownRates[0] > widestTellingInterval
        || neutral.common < fewestExpectedCommonAlleles)
        return SelectionResult::TooFewSites;
    if (result.rhoInterval[1] - result.rhoInterval[0] > widestTellingInterval)
        return SelectionResult::UncertainRates;
    if (result.correction == Correction::Published)
        return SelectionResult::None;
    const auto exceeds = [&](double count, double tolerated) {
        return count > tolerated + 3 * std::sqrt(tolerated * ofShape);
    };
    if (exceeds(observed.rare + observed.common, 1.25 * (neutral.rare + neutral.common)))
        return SelectionResult::MoreVariableThanNeutral;
    // Divergence can fall no further than common alleles do. Where it has, those alone would give a ρ lower by 0.2.
    return exceeds(observed.common, fitted.common + 0.2 * neutral.common) ? SelectionResult::Misfit
                                                                          : SelectionResult::None;
}

}

SelectionResult testSelection(const Alignments& alignments, const Genome& genome, std::vector<WeightedRegion> set,
                              const SelectionOptions& options, const Progress& progress)
{
    SelectionResult result{.correction = alignments.correction()};
    std::vector<bool> included(genome.size());
    for (int chromosome = 0; chromosome < genome.size(); ++chromosome)
        included[chromosome] = options.allChromosomes || genome.isAutosome(chromosome);
    double elsewhere = 0;
    for (const auto& [region, weight] : set)
        (included[region.chromosome] ? result.bases : elsewhere) += weight * region.length();
    std::erase_if(set, [&](const WeightedRegion& row) { return !included[row.region.chromosome]; });

    const Summary summary = summariseSites(alignments, set, options.neutralBlocks, progress.part(0, 0.7));
    result.leftOut = basesDropped(alignments, set, summary.sites());
    if (elsewhere > 0)
        result.leftOut.push_back({"on a sex chromosome or an organelle", elsewhere});
    if (summary.sites() <= 0) {
        result.errors = {notANumber, notANumber, notANumber};
        result.fit = {result.errors, alignments.background().beta};
        return result;
    }
    const Insight insight(alignments.background(), options.priorSites);
    result.fit = insight.fit(summary, alignments.genomeFit());
    result.terms = insight.termsOf(summary);
    result.counts = insight.counts(summary, result.fit);
    result.meanRates = summary.meanRates();
    const std::vector<Term> objective = insight.objective(summary, alignments.genomeFit());
    result.errors = standardErrors(objective, result.fit);
    const double ofShape = dispersionOf(copiesOf(alignments, set, insight, progress.part(0.7, 0.9)),
                                        alignments.genomeFit(), progress.part(0.9, 1));
    const RateDoubt doubt(alignments, result.counts, tieToSequence(alignments, set, progress.silent()),
                          polymorphismsLost(alignments, set));
    result.dispersion = ofShape + doubt.dispersion(result.counts.fitted);
    result.rhoInterval = rhoInterval(objective, result.fit, result.dispersion);
    addTests(result, ofShape + doubt.dispersion(result.counts.neutral));
    result.doubt = doubtOf(result, ofShape, rhoInterval(objective, result.fit, ofShape));
    return result;
}

double testDifference(const SelectionResult& first, const SelectionResult& second)
{
    if (!first.tells() || !second.tells())
        return notANumber;
    // Each set's likelihood counts for as little as its dispersion says, so one ρ for both is one more maximum.
    const Parameters firstBest = maximiseLikelihood(first.terms, first.fit);
    const Parameters secondBest = maximiseLikelihood(second.terms, second.fit);
    const auto lossAt = [&](double rho) {
        return (logLikelihood(first.terms, firstBest) - bestAtRho(first.terms, rho, firstBest)) / first.dispersion
            + (logLikelihood(second.terms, secondBest) - bestAtRho(second.terms, rho, secondBest)) / second.dispersion;
    };
    // The loss is convex, and least between the two estimates.
    double low = std::min(firstBest.rho, secondBest.rho);
    double high = std::max(firstBest.rho, secondBest.rho);
    while (high - low > 1e-5) {
        const double third = (high - low) / 3;
        if (lossAt(low + third) < lossAt(high - third))
            high -= third;
        else
            low += third;
    }
    return std::erfc(std::sqrt(std::max(lossAt(low), 0.0)));
}

}
