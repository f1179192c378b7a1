#include "model/canyon/Em.h"

#include "model/canyon/Expectation.h"
#include "model/core/Random.h"

#include <Eigen/Core>

namespace fitcanyon {
namespace {

/// As a share of the annotation's overall deviation. Without it, a component could collapse onto a value that many
/// bases share, and every other value would then count as proof.
constexpr double smallestDeviation = 0.25;
constexpr double smallestPublishedDeviation = 0.05;

struct Effort {
    int mostRounds;
    double tolerance; ///< In nats per base.
};

constexpr Effort toConvergence{1000, 1e-11};
constexpr Effort toExplore{25, 1e-6};

/// Sees the fit after each round, and returns true to stop there.
using RoundWatcher = std::function<bool(const CanyonFit&)>;

class MixtureFitter {
public:
    MixtureFitter(const TrainingSet& set, const EmOptions& options, const Progress& progress)
        : m_set(set), m_options(options), m_progress(progress), m_all(momentsOf(set)), m_sites(set.sites())
    {
        for (size_t j = 0; j < m_all.size(); ++j) {
            const bool isContinuous = std::ranges::count(set.continuous, j) > 0;
            const bool varies = m_all[j].weight > 0 && m_all[j].variance() > 1e-12 * m_all[j].mean() * m_all[j].mean();
            m_ignored.push_back(options.without.contains(set.names[qsizetype(j)]) || m_all[j].weight == 0
                                || (isContinuous && !varies));
            if (varies && !m_ignored[j])
                m_evidence += isContinuous ? 3 : 1;
        }
    }

    bool isIdentifiable() const { return m_evidence >= 3; }

    /// The likelihood in the result is that of this fitter's set.
    CanyonFit climb(CanyonFit current, Effort effort, const RoundWatcher& watch) const
    {
        current.sites = m_sites;
        current.converged = false;
        std::vector<double> trace;
        double longestStep = 1;
        for (int round = 0; round < effort.mostRounds; ++round) {
            const auto [once, likelihood] = step(current);
            if (!trace.empty() && likelihood - trace.back() < effort.tolerance * m_sites) {
                current.converged = true;
                break;
            }
            trace.push_back(likelihood);
            current.trace = trace;
            if (watch(current))
                break;

            const auto [twice, afterOnce] = step(once);
            const Eigen::VectorXd origin = flattened(current);
            const Eigen::VectorXd move = flattened(once) - origin;
            const Eigen::VectorXd bend = flattened(twice) - origin - 2 * move;
            const double length = std::clamp(move.norm() / (bend.norm() + 1e-300), 1.0, longestStep);
            const auto [settled, afterLeap] =
                step(unflattened(origin + 2 * length * move + length * length * bend, current));
            const bool leapHelped = afterLeap >= afterOnce;
            current = leapHelped ? settled : twice;
            if (!leapHelped)
                longestStep = std::max(1.0, longestStep / 4);
            else if (length == longestStep)
                longestStep *= 4;
        }
        current.trace = trace;
        return current;
    }

    /// Every annotation is a little higher in the functional class.
    CanyonFit usualStart() const
    {
        CanyonFit fit{{}, m_sites, 0.3};
        for (size_t j = 0; j < m_all.size(); ++j) {
            const bool isContinuous = std::ranges::count(m_set.continuous, j) > 0;
            const double mean = m_all[j].mean();
            const double spread = isContinuous ? std::sqrt(m_all[j].variance()) : m_all[j].variance();
            const double deviation = isContinuous ? spread : notANumber;
            fit.annotations.push_back({m_set.names[qsizetype(j)],
                                       isContinuous,
                                       {mean - 0.3 * spread, mean + 0.7 * spread},
                                       {deviation, deviation}});
        }
        keepInBounds(fit);
        return fit;
    }

    /// The likelihood has a summit for each group of annotations that go together. So one start is built around each
    /// annotation, and the others are random.
    std::vector<CanyonFit> otherStarts() const
    {
        constexpr int randomStarts = 8;
        std::vector<CanyonFit> starts;
        for (size_t j = 0; j < m_all.size(); ++j) {
            if (m_ignored[j])
                continue;
            CanyonFit& fit = starts.emplace_back(usualStart());
            for (size_t other = 0; other < m_all.size(); ++other)
                fit.annotations[other].mean.fill(m_all[other].mean());
            CanyonAnnotation& seed = fit.annotations[j];
            if (seed.continuous) {
                fit.prior = 0.1;
                seed.mean[1] += 2 * seed.deviation[1];
            } else {
                fit.prior = seed.mean[0];
                seed.mean = {0.1 * fit.prior, 0.9 + 0.1 * fit.prior};
            }
        }
        for (int index = 0; index < randomStarts; ++index) {
            Random random(index);
            CanyonFit& fit = starts.emplace_back(usualStart());
            fit.prior = 0.02 + 0.48 * random.uniform();
            for (CanyonAnnotation& annotation : fit.annotations) {
                const double shift = random.normal();
                annotation.mean[1] = annotation.continuous ? annotation.mean[0] + shift * annotation.deviation[0]
                                                           : logistic(logit(annotation.mean[0]) + 2 * shift);
            }
        }
        for (CanyonFit& fit : starts)
            keepInBounds(fit);
        return starts;
    }

    /// Whether two fits have about the same classes, in either order. `within` is a difference in probability.
    bool areAlike(const CanyonFit& a, const CanyonFit& b, double within) const
    {
        const auto match = [&](int swapped) {
            bool alike = std::abs(a.prior - (swapped == 1 ? 1 - b.prior : b.prior)) < within;
            for (size_t j = 0; j < m_all.size(); ++j) {
                const double reach = a.annotations[j].continuous ? 4 * within * std::sqrt(m_all[j].variance()) : within;
                for (int k = 0; k < 2 && !m_ignored[j]; ++k)
                    alike &= std::abs(a.annotations[j].mean[k] - b.annotations[j].mean[k ^ swapped]) < reach;
            }
            return alike;
        };
        return match(0) || match(1);
    }

    /// EM is slow to lift a probability off the floor, where a smaller set may have left it.
    CanyonFit loosened(CanyonFit fit) const
    {
        for (size_t j = 0; j < m_all.size(); ++j) {
            for (double& mean : fit.annotations[j].mean)
                mean += 0.02 * (m_all[j].mean() - mean);
        }
        keepInBounds(fit);
        return fit;
    }

    /// Sets the continuous annotations from the classes that the peaks of `fit` give.
    CanyonFit withConservationMeasured(CanyonFit fit) const
    {
        std::vector<bool> notPeaks = m_ignored;
        for (const size_t j : m_set.continuous)
            notPeaks[j] = true;
        const Expectation expected = expect(m_set, fit, notPeaks, m_progress.silent());
        for (const size_t j : m_set.continuous)
            measure(fit.annotations[j], j, expected);
        keepInBounds(fit);
        fit.classesFromPeaks = true;
        return fit;
    }

    /// The component with more signs of activity and conservation is the functional one.
    CanyonFit finished(CanyonFit fit) const
    {
        double excess = 0;
        std::vector<CanyonAnnotation> used;
        for (size_t j = 0; j < m_all.size(); ++j) {
            if (m_ignored[j])
                continue;
            used.push_back(fit.annotations[j]);
            used.back().neverFalls = used.back().continuous && !m_options.published;
            const bool namesClass = used.back().continuous ? !fit.classesFromPeaks
                                                           : m_options.published || !marksRepression(used.back().name);
            if (namesClass)
                excess += (used.back().mean[1] - used.back().mean[0]) / std::sqrt(m_all[j].variance() + 1e-12);
        }
        fit.annotations = used;
        if (excess < 0) {
            fit.prior = 1 - fit.prior;
            for (CanyonAnnotation& annotation : fit.annotations) {
                std::ranges::reverse(annotation.mean);
                std::ranges::reverse(annotation.deviation);
            }
        }
        return fit;
    }

private:
    /// With w the posterior from the peaks, E[x | w] = μ₀ + w (μ₁ - μ₀), and likewise for x². So the classes' moments
    /// are the ends of a regression on w. Means weighted by w would blur them together.
    void measure(CanyonAnnotation& score, size_t j, const Expectation& expected) const
    {
        // Neighbours are alike, and a deviation from a single element would be extrapolated to all others.
        constexpr double fewestBases = 1000;
        // In deviations. Widths differ by chance where tails are long, and an extreme value would then count as proof.
        constexpr double leastRise = 0.1;
        const Moments& all = m_all[j];
        const Moments& functional = expected.functional[j];
        const double share = functional.weight / all.weight;
        double spread = -share * functional.weight;
        for (size_t pattern = 0; pattern < m_set.patterns.size(); ++pattern) {
            if (m_set.patterns[pattern][j] != TrainingSet::Missing)
                spread += std::pow(expected.functionalByPattern[pattern], 2) / m_set.patternWeights[pattern];
        }
        const double deviation = std::sqrt(all.variance());
        score.mean.fill(all.mean());
        score.deviation.fill(deviation);
        if (!(spread >= fewestBases))
            return;
        const double rise = (functional.sum - share * all.sum) / spread;
        const double riseOfSquares = (functional.squares - share * all.squares) / spread;
        for (int k = 0; k < 2; ++k) {
            const Moments own{1, all.mean() + (k - share) * rise,
                              all.squares / all.weight + (k - share) * riseOfSquares};
            score.mean[k] = own.mean();
            if (std::abs(rise) > leastRise * deviation)
                score.deviation[k] = std::sqrt(own.variance());
        }
    }

    void keepInBounds(CanyonFit& fit) const
    {
        const auto bounded = [](double p) { return std::clamp(p, smallestProbability, 1 - smallestProbability); };
        const double floor = m_options.published ? smallestPublishedDeviation : smallestDeviation;
        fit.prior = bounded(m_options.fixedPrior.value_or(fit.prior));
        for (size_t j = 0; j < m_all.size(); ++j) {
            CanyonAnnotation& annotation = fit.annotations[j];
            for (int k = 0; k < 2 && !m_ignored[j]; ++k) {
                if (annotation.continuous)
                    annotation.deviation[k] = std::max(annotation.deviation[k], floor * std::sqrt(m_all[j].variance()));
                else
                    annotation.mean[k] = bounded(annotation.mean[k]);
            }
        }
    }

    /// One step of plain EM, and the likelihood before it.
    std::pair<CanyonFit, double> step(const CanyonFit& fit) const
    {
        m_progress.check();
        const Expectation expected = expect(m_set, fit, m_ignored, m_progress.silent());
        double likelihood = expected.logRatio + m_sites * std::log(1 - fit.prior);
        CanyonFit next = fit;
        next.prior = expected.functionalSites / m_sites;
        for (size_t j = 0; j < m_all.size(); ++j) {
            if (m_ignored[j])
                continue;
            const CanyonAnnotation& now = fit.annotations[j];
            const Moments& all = m_all[j];
            likelihood += now.continuous
                ? all.weight
                    * (now.logDensity(0, all.mean()) - all.variance() / (2 * now.deviation[0] * now.deviation[0]))
                : all.sum * now.logDensity(0, 1) + (all.weight - all.sum) * now.logDensity(0, 0);
            const std::array components{all - expected.functional[j], expected.functional[j]};
            for (int k = 0; k < 2; ++k) {
                if (components[k].weight < 1e-9 * all.weight)
                    continue;
                next.annotations[j].mean[k] = components[k].mean();
                if (now.continuous)
                    next.annotations[j].deviation[k] = std::sqrt(components[k].variance());
            }
        }
        keepInBounds(next);
        return {next, likelihood};
    }

    /// Calls `visit(value, toScale, fromScale)` for each free parameter. The scales have no bounds to leap over.
    template <class Fit, class Visit>
    void forEachParameter(Fit& fit, Visit visit) const
    {
        using Scale = double (*)(double);
        const Scale same = [](double x) { return x; };
        visit(fit.prior, logit, logistic);
        for (size_t j = 0; j < m_all.size(); ++j) {
            auto& annotation = fit.annotations[j];
            for (int k = 0; k < 2 && !m_ignored[j]; ++k) {
                visit(annotation.mean[k], annotation.continuous ? same : logit,
                      annotation.continuous ? same : logistic);
                if (annotation.continuous)
                    visit(annotation.deviation[k], Scale(std::log), Scale(std::exp));
            }
        }
    }

    Eigen::VectorXd flattened(const CanyonFit& fit) const
    {
        std::vector<double> values;
        forEachParameter(fit, [&](double value, auto toScale, auto) { values.push_back(toScale(value)); });
        return Eigen::Map<Eigen::VectorXd>(values.data(), Eigen::Index(values.size()));
    }

    CanyonFit unflattened(const Eigen::VectorXd& values, CanyonFit fit) const
    {
        Eigen::Index i = 0;
        forEachParameter(fit, [&](double& value, auto, auto fromScale) { value = fromScale(values[i++]); });
        keepInBounds(fit);
        return fit;
    }

    const TrainingSet& m_set;
    const EmOptions& m_options;
    const Progress& m_progress;
    std::vector<Moments> m_all;
    double m_sites;
    std::vector<bool> m_ignored;
    int m_evidence = 0;
};

constexpr size_t exploredRows = 4096;

bool isTiny(const TrainingSet& set)
{
    return set.continuous.empty() && set.patterns.size() <= exploredRows / 4;
}

/// Summits closer than this count as one.
double resolution(const TrainingSet& set)
{
    return isTiny(set) ? 0.01 : 0.05;
}

/// Where other starts lead, apart from `known`, if it might be higher: the best first. Unless the set is tiny they
/// climb on a sample of it, and each stops on nearing a summit that is already known.
std::vector<CanyonFit> rivalsOf(const CanyonFit& known, const std::vector<CanyonFit>& starts, const TrainingSet& set,
                                const MixtureFitter& whole, const EmOptions& options, const Progress& progress)
{
    // A difference in log likelihood varies by about 1.5 nats between bases, so this is three standard errors.
    const double margin = 3 * 1.5 / std::sqrt(double(exploredRows));
    constexpr size_t mostRivals = 3;

    const TrainingSet explored = isTiny(set) ? set : set.thinned(exploredRows);
    if (explored.sites() == 0)
        return {};
    const MixtureFitter explorer(explored, options, progress);
    std::vector<CanyonFit> summits;
    const auto isKnown = [&](const CanyonFit& fit) {
        return std::ranges::any_of(
            summits, [&](const CanyonFit& summit) { return whole.areAlike(fit, summit, resolution(set)); });
    };
    summits.push_back(explorer.climb(known, toExplore, isKnown));
    const double lowest = summits.front().logLikelihood() - margin * explored.sites();
    // If the sample leads away from the known summit, so might the whole set.
    if (!whole.areAlike(known, summits.front(), resolution(set)))
        summits.insert(summits.begin(), known);
    for (const CanyonFit& start : starts) {
        CanyonFit fit = explorer.climb(start, toExplore, isKnown);
        if (!isKnown(fit))
            summits.push_back(std::move(fit));
    }
    summits.erase(summits.begin());
    std::erase_if(summits, [&](const CanyonFit& fit) { return !(fit.logLikelihood() >= lowest); });
    std::ranges::stable_sort(summits, std::greater(), &CanyonFit::logLikelihood);
    summits.resize(std::min(summits.size(), mostRivals));
    return summits;
}

CanyonFit highestSummit(const MixtureFitter& fitter, const TrainingSet& set, const EmOptions& options,
                        const Progress& progress, const std::function<void(const CanyonFit&)>& watch)
{
    CanyonFit best = fitter.climb(fitter.usualStart(), toConvergence, [&](const CanyonFit& fit) {
        if (watch)
            watch(fit);
        progress.report(1 - std::pow(0.85, double(fit.trace.size() - 1)));
        return false;
    });
    if (options.published || options.fixedPrior)
        return best;

    const std::vector<CanyonFit> starts = fitter.otherStarts();
    for (const CanyonFit& rival : rivalsOf(best, starts, set, fitter, options, progress)) {
        const auto rejoinsBest = [&](const CanyonFit& fit) {
            return fitter.areAlike(fit, best, resolution(set)) && fit.logLikelihood() < best.logLikelihood();
        };
        CanyonFit fit = fitter.climb(fitter.loosened(rival), toConvergence, rejoinsBest);
        if (fit.logLikelihood() > best.logLikelihood() + toExplore.tolerance * best.sites)
            best = std::move(fit);
    }
    best.starts = 1 + int(starts.size());
    return best;
}

}

std::optional<CanyonFit> fitMixture(const TrainingSet& set, const EmOptions& options, const Progress& progress,
                                    const std::function<void(const CanyonFit&)>& watch)
{
    const MixtureFitter fitter(set, options, progress);
    if (!fitter.isIdentifiable())
        return {};
    return fitter.finished(highestSummit(fitter, set, options, progress, watch));
}

std::optional<CanyonFit> fitMixtureToPeaks(const TrainingSet& set, const EmOptions& options, const Progress& progress,
                                           const std::function<void(const CanyonFit&)>& watch)
{
    const TrainingSet peaks = set.withoutValues();
    EmOptions ofPeaks = options;
    for (const size_t j : set.continuous)
        ofPeaks.without << set.names[qsizetype(j)];
    const MixtureFitter peakFitter(peaks, ofPeaks, progress);
    if (!peakFitter.isIdentifiable())
        return {};
    CanyonFit fit = highestSummit(peakFitter, peaks, ofPeaks, progress, watch);
    for (const size_t j : set.continuous)
        fit.annotations[j].continuous = true;
    const MixtureFitter fitter(set, options, progress);
    return fitter.finished(fitter.withConservationMeasured(fit));
}

}
