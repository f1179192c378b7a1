#include "model/canyon/Em.h"

#include "model/canyon/Expectation.h"

#include <Eigen/Core>

namespace fitcanyon {
namespace {

constexpr double smallestProbability = 1e-7;
/// As a share of the annotation's overall deviation. Without it, a component could collapse onto a value that many
/// bases share.
constexpr double smallestDeviation = 0.05;
constexpr int mostEmRounds = 1000;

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
            m_evidence += m_ignored[j] || !varies ? 0 : isContinuous ? 3 : 1;
        }
    }

    bool isIdentifiable() const { return m_evidence >= 3; }

    CanyonFit run(const std::function<void(const CanyonFit&)>& watch) const
    {
        CanyonFit current = start();
        std::vector<double> trace;
        double longestStep = 1;
        for (int round = 0; round < mostEmRounds && !current.converged; ++round) {
            const auto [once, likelihood] = step(current);
            if (!trace.empty() && likelihood - trace.back() < 1e-11 * m_sites) {
                current.converged = true;
                break;
            }
            trace.push_back(likelihood);
            if (watch) {
                current.trace = trace;
                watch(current);
            }
            m_progress.report(1 - std::pow(0.85, round));

            const auto [twice, afterOnce] = step(once);
            const Eigen::VectorXd origin = flattened(current);
            const Eigen::VectorXd move = flattened(once) - origin;
            const Eigen::VectorXd bend = flattened(twice) - origin - 2 * move;
            const double length = std::clamp(move.norm() / (bend.norm() + 1e-300), 1.0, longestStep);
            const auto [settled, afterLeap] =
                step(unflattened(origin + 2 * length * move + length * length * bend, current));
            const bool leapHelped = afterLeap >= afterOnce;
            current = leapHelped ? settled : twice;
            longestStep = !leapHelped   ? std::max(1.0, longestStep / 4)
                : length == longestStep ? 4 * longestStep
                                        : longestStep;
        }
        current.trace = trace;
        return finished(current);
    }

private:
    void keepInBounds(CanyonFit& fit) const
    {
        const auto bounded = [](double p) { return std::clamp(p, smallestProbability, 1 - smallestProbability); };
        fit.prior = bounded(m_options.fixedPrior.value_or(fit.prior));
        for (size_t j = 0; j < m_all.size(); ++j) {
            CanyonAnnotation& annotation = fit.annotations[j];
            for (int k = 0; k < 2 && !m_ignored[j]; ++k) {
                if (annotation.continuous)
                    annotation.deviation[k] =
                        std::max(annotation.deviation[k], smallestDeviation * std::sqrt(m_all[j].variance()));
                else
                    annotation.mean[k] = bounded(annotation.mean[k]);
            }
        }
    }

    CanyonFit start() const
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

    /// The component with more signal is the functional one.
    CanyonFit finished(CanyonFit fit) const
    {
        double excess = 0;
        std::vector<CanyonAnnotation> used;
        for (size_t j = 0; j < m_all.size(); ++j) {
            if (m_ignored[j])
                continue;
            used.push_back(fit.annotations[j]);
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

    const TrainingSet& m_set;
    const EmOptions& m_options;
    const Progress& m_progress;
    std::vector<Moments> m_all;
    double m_sites;
    std::vector<bool> m_ignored;
    int m_evidence = 0;
};

}

std::optional<CanyonFit> fitMixture(const TrainingSet& set, const EmOptions& options, const Progress& progress,
                                    const std::function<void(const CanyonFit&)>& watch)
{
    const MixtureFitter fitter(set, options, progress);
    return fitter.isIdentifiable() ? std::optional(fitter.run(watch)) : std::nullopt;
}

}
