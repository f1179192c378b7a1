#include "model/alignments/Selection.h"

#include "model/alignments/BlockTerms.h"
#include "model/core/Json.h"
#include "model/core/Parallel.h"
#include "model/core/Random.h"
#include "model/core/Text.h"
#include "model/formats/BedReader.h"
#include "model/formats/IntervalFile.h"
#include "model/genome/Flatten.h"
#include "model/insight/Likelihood.h"

#include <set>

namespace fitcanyon {
namespace {

/// Half the 95% point of χ² with one degree of freedom.
constexpr double intervalDrop = 1.9207;
constexpr double widestTellingInterval = 0.5;
/// ρ rests on the lack of common polymorphisms. Where neutral sites would have fewer than this, none is no surprise.
constexpr double fewestExpectedCommonAlleles = 3;

void addBlockOfSet(Summary& summary, const Alignments& alignments, const AlignedChromosome& aligned, const Block& block,
                   std::span<const WeightedRegion> overlapping, NeutralBlocks neutralBlocks)
{
    std::array<double, 256> tagWeights{};
    double weight = 0;
    for (const auto& [region, rowWeight] : overlapping) {
        const Span span{std::max(region.start, block.span.start), std::min(region.end, block.span.end)};
        countTags(aligned.tags, span, rowWeight, tagWeights);
        for (const Polymorphism& site : polymorphismsIn(aligned.polymorphisms, span)) {
            summary.add(alignments.binned(site, block), rowWeight);
            weight += rowWeight;
        }
    }
    block.addSitesTo(summary.totals, weight);
    weight += BlockTerms(block, alignments.tags()).addTags(summary, tagWeights);
    for (int i = 0; i < 3 && weight > 0 && neutralBlocks == NeutralBlocks::Touched; ++i)
        summary.totals[Totals::NeutralAlleles + i] += (1 - weight / block.sites) * block.neutralAlleles[i];
}

std::span<const WeightedRegion> rowsOverlapping(std::span<const WeightedRegion> set, const Region& window)
{
    const auto first = std::ranges::partition_point(set, [&](const WeightedRegion& row) {
        return std::pair(row.region.chromosome, row.region.end) <= std::pair(window.chromosome, window.start);
    });
    return {first, std::partition_point(first, set.end(), [&](const WeightedRegion& row) {
                return row.region.overlaps(window);
            })};
}

/// The set's sites in the blocks that start within a window.
Summary summariseWindow(const Alignments& alignments, std::span<const WeightedRegion> set, const Region& window,
                        NeutralBlocks neutralBlocks)
{
    Summary summary;
    if (rowsOverlapping(set, {window.chromosome, window.start, INT32_MAX}).empty())
        return summary;
    const AlignedChromosome aligned = alignments.chromosome(window.chromosome);
    for (const Block& block : blocksIn(aligned.blocks, {window.start, window.end})) {
        const auto rows = rowsOverlapping(set, {window.chromosome, block.span.start, block.span.end});
        if (block.span.start >= window.start && !rows.empty())
            addBlockOfSet(summary, alignments, aligned, block, rows, neutralBlocks);
    }
    return summary;
}

/// Each is the index of its coefficient in a term; the last coefficient is that of their product.
enum RateRatio { Eta = 1, Gamma = 2 };

double bestLikelihood(const std::vector<Term>& terms, const Parameters& start)
{
    return logLikelihood(terms, maximiseLikelihood(terms, start));
}

double bestWithFixed(std::vector<Term> terms, RateRatio ratio, double value, const Parameters& start)
{
    for (Term& term : terms) {
        term.x[0] += value * std::exchange(term.x[ratio], 0);
        term.x[ratio == Eta ? Gamma : Eta] += value * std::exchange(term.x[3], 0);
    }
    return bestLikelihood(terms, start);
}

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
        ratios[0][copy] =
            (best - logLikelihood(terms, maximiseLikelihood(terms, genome, genome.rho, genome.rho))) / intervalDrop;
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

/// Neighbouring sites share their genealogy, so a set that lies in few stretches varies more than INSIGHT expects.
/// To measure how much, stretches of the set are copied, shape and all, to random places among the aligned blocks.
double dispersionOf(const Alignments& alignments, std::span<const WeightedRegion> set, const Insight& insight,
                    const Progress& progress)
{
    constexpr size_t copies = 240;
    constexpr size_t manyStretches = 40;
    constexpr Position stretch = 200'000;
    std::vector<double> basesUpTo;
    for (const auto& [region, weight] : set)
        basesUpTo.push_back((basesUpTo.empty() ? 0 : basesUpTo.back()) + weight * region.length());

    std::vector<std::vector<Term>> terms(copies);
    std::vector<std::pair<int, Position>> drawnStretches(copies);
    parallelFor(copies, progress.part(0, 0.5), [&](size_t copy) {
        Random random(copy);
        // Even steps through the set and, with them, through the chromosomes that it lies on.
        const double base = (double(copy) + random.uniform()) / copies * basesUpTo.back();
        const size_t row =
            std::min<size_t>(std::ranges::upper_bound(basesUpTo, base) - basesUpTo.begin(), set.size() - 1);
        const Region& drawn = set[row].region;
        const Position centre = drawn.start + random.below(drawn.length());
        drawnStretches[copy] = {drawn.chromosome, centre / stretch};
        const auto blocks = alignments.sitesOf(drawn.chromosome).blocks.size();
        if (blocks == 0)
            return;
        const Span target = alignments.sitesOf(drawn.chromosome).blocks[random.below(int(blocks))].span;
        const Position shift = target.start + random.below(target.length()) - centre;

        const Region window{drawn.chromosome, centre - stretch / 2, centre + stretch / 2};
        std::vector<WeightedRegion> moved;
        for (const auto& [region, weight] : rowsOverlapping(set, window)) {
            const Region part = region.clippedTo(window);
            if (part.end + shift > 0)
                moved.push_back({{part.chromosome, std::max(part.start + shift, 0), part.end + shift}, weight});
        }
        const Summary summary = summariseWindow(
            alignments, moved, {window.chromosome, window.start + shift - target.length(), window.end + shift},
            NeutralBlocks::Weighted);
        terms[copy] = insight.termsOf(summary);
    });
    const double ratio = std::fmax(overdispersion(terms, alignments.genomeFit()), 1);
    const size_t stretches = std::set(drawnStretches.begin(), drawnStretches.end()).size();
    if (stretches >= manyStretches)
        return ratio;
    // The tails of a sum thin out as it gains terms.
    const double tailShare = std::min(2 / std::sqrt(double(stretches)), 1.0);
    return ratio
        + tailShare * std::max(tailDispersion(terms, alignments.genomeFit(), progress.part(0.5, 1)) - ratio, 0.0);
}

/// The tests of Gronau et al. 2013: χ² with three degrees of freedom for ρ, and half of χ² with one for η and γ.
void addTests(SelectionResult& result, const std::vector<Term>& terms)
{
    const double best = bestLikelihood(terms, result.fit);
    const auto statistic = [&](double null) { return std::max(2 * (best - null) / result.dispersion, 0.0); };
    const auto atBound = [](double x) { return x < 1e-6 ? 1 : std::erfc(std::sqrt(x / 2)) / 2; };
    const double x = statistic(logLikelihood(terms, {0, 0, 0}));
    result.pSelection = std::erfc(std::sqrt(x / 2)) + std::sqrt(2 * x / std::numbers::pi) * std::exp(-x / 2);
    result.pAdaptation = atBound(statistic(bestWithFixed(terms, Eta, 0, result.fit)));
    result.pWeakSelection = atBound(statistic(bestWithFixed(terms, Gamma, 0, result.fit)));
}

}

std::vector<WeightedRegion> readSiteSet(const QString& path, const Genome& genome, std::optional<double> fullWeight,
                                        ImportReport& report, const Progress& progress)
{
    std::vector<WeightedRegion> set;
    if (!fullWeight) {
        for (const Region& region : readRegions(path, genome, progress, &report))
            set.push_back({region, 1});
        return set;
    }
    std::map<int, std::vector<Interval>> rows;
    for (BedReader bed(path, genome, report, progress); bed.next();)
        rows[bed.region().chromosome].push_back(
            {bed.region().start, bed.region().end, float(bed.row().numberBetween(3, 0, *fullWeight, "a weight"))});
    for (auto& [chromosome, intervals] : rows) {
        Position start = 0;
        for (const auto& [end, value] : flatten(std::move(intervals)).runs) {
            if (value > 0)
                set.push_back({{chromosome, start, end}, value / *fullWeight});
            start = end;
        }
    }
    return set;
}

Summary summariseSites(const Alignments& alignments, std::span<const WeightedRegion> set, NeutralBlocks neutralBlocks,
                       const Progress& progress)
{
    const Regions pieces = cutIntoPieces(alignments.extents(), 1'000'000);
    std::vector<Summary> parts(pieces.size());
    parallelFor(pieces.size(), progress,
                [&](size_t i) { parts[i] = summariseWindow(alignments, set, pieces[i], neutralBlocks); });
    Summary all;
    for (const Summary& part : parts)
        all.add(part);
    return all;
}

SelectionResult testSelection(const Alignments& alignments, const Genome& genome, std::vector<WeightedRegion> set,
                              const SelectionOptions& options, const Progress& progress)
{
    SelectionResult result;
    std::vector<bool> included(genome.size());
    for (int chromosome = 0; chromosome < genome.size(); ++chromosome)
        included[chromosome] = options.allChromosomes || genome.isAutosome(chromosome);
    for (const auto& [region, weight] : set)
        (included[region.chromosome] ? result.bases : result.basesLeftOut) += weight * region.length();
    std::erase_if(set, [&](const WeightedRegion& row) { return !included[row.region.chromosome]; });

    const Summary summary = summariseSites(alignments, set, options.neutralBlocks, progress.part(0, 0.7));
    if (summary.sites() <= 0) {
        result.errors = {notANumber, notANumber, notANumber};
        result.fit = {result.errors, alignments.background().beta};
        return result;
    }
    const Insight insight(alignments.background(), options.priorSites);
    result.fit = insight.fit(summary, alignments.genomeFit());
    const std::vector<Term> objective = insight.objective(summary, alignments.genomeFit());
    result.errors = standardErrors(objective, result.fit);
    result.dispersion = dispersionOf(alignments, set, insight, progress.part(0.7, 1));
    result.rhoInterval = profileInterval(objective, result.fit, intervalDrop * result.dispersion);
    addTests(result, insight.termsOf(summary));
    result.meanRates = {summary.totals[Totals::Lambda] / summary.sites(), summary.totals[Totals::T] / summary.sites()};
    result.enoughSites = result.rhoInterval[1] - result.rhoInterval[0] <= widestTellingInterval
        && summary.totals[Totals::T] * result.fit.beta[1] >= fewestExpectedCommonAlleles;
    return result;
}

QJsonObject selectionAsJson(const SelectionResult& result)
{
    const DerivedValues derived(result.fit, result.meanRates);
    return {{"rho", toJson(result.fit.rho)},
            {"rho_se", toJson(result.errors.rho)},
            {"rho_interval", toJson(result.rhoInterval)},
            {"enough_sites", result.enoughSites},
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
    const QString interval =
        QString("%1 to %2").arg(result.rhoInterval[0], 0, 'f', 2).arg(result.rhoInterval[1], 0, 'f', 2);
    if (!result.enoughSites)
        return "Too few sites to tell: " + sites + ".";
    return QString("ρ = %1 (95% interval %2), from %3.\nη = %4, γ = %5. Test for any selection: p %6.")
        .arg(QString::number(result.fit.rho, 'f', 3), interval, sites, formatNumber(result.fit.eta),
             formatNumber(result.fit.gamma), formatProbability(result.pSelection));
}

}
