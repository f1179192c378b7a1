#include "model/insight/Likelihood.h"

#include <Eigen/Core>
#include <Eigen/LU>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fitcanyon {
namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;

/// η and γ are undefined at ρ = 0.
constexpr double smallestRho = 1e-8;

Parameters fromLinear(const Vector3d& v)
{
    return {v[0], std::clamp(v[1] / v[0], 0.0, largestRateRatio), std::clamp(v[2] / v[0], 0.0, largestRateRatio)};
}

/// The likelihood to second order in (ρ, ρη, ργ), where it is concave but for the tiny ηγ term. Leaving that term's
/// curvature out keeps the model concave, so its maximum over the bounds is the one point that satisfies them all.
class QuadraticModel {
public:
    QuadraticModel(std::span<const Term> terms, const Parameters& p) : m_centre(p.rho, p.rho * p.eta, p.rho * p.gamma)
    {
        for (const Term& term : terms) {
            const Vector3d slope = Vector3d(term.x[0] - term.neutral - p.eta * p.gamma * term.x[3],
                                            term.x[1] + p.gamma * term.x[3], term.x[2] + p.eta * term.x[3])
                / ratioOf(term, p);
            m_gradient += term.weight * slope;
            m_curvature.noalias() += term.weight * slope * slope.transpose();
        }
        m_curvature.diagonal() += 1e-9 * m_curvature.diagonal() + Vector3d::Constant(1e-12);
    }

    const Vector3d& centre() const { return m_centre; }
    const Vector3d& gradient() const { return m_gradient; }
    const Matrix3d& curvature() const { return m_curvature; }

    double gain(const Vector3d& point) const
    {
        const Vector3d step = point - m_centre;
        return m_gradient.dot(step) - step.dot(m_curvature * step) / 2;
    }

    /// Each of ρ, η and γ is free, at its lower bound or at its upper one: 27 faces. `face` is tried first, and
    /// updated.
    Vector3d maximum(double lowestRho, double highestRho, int& face) const
    {
        Vector3d best = m_centre;
        for (int tried = 0, first = face; tried < 27; ++tried) {
            const int candidate = (first + tried) % 27;
            const std::array<int, 3> side{candidate / 9, candidate % 3, candidate / 3 % 3};
            const Vector3d alongRho(1, side[1] == Upper ? largestRateRatio : 0,
                                    side[2] == Upper ? largestRateRatio : 0);
            const Vector3d point = maximumOnFace(side, alongRho,
                                                 side[0] == Free        ? 0
                                                     : side[0] == Lower ? lowestRho
                                                                        : highestRho);
            const bool feasible = point[0] >= lowestRho && point[0] <= highestRho && point.tail<2>().minCoeff() >= 0
                && point.tail<2>().maxCoeff() <= largestRateRatio * point[0];
            if (!feasible)
                continue;
            Vector3d pull = m_gradient - m_curvature * (point - m_centre);
            pull[0] = pull.dot(alongRho);
            bool pressesOnBounds = true;
            for (int i = 0; i < 3; ++i)
                pressesOnBounds &= side[i] == Free || (side[i] == Lower ? pull[i] <= 0 : pull[i] >= 0);
            if (pressesOnBounds || gain(point) > gain(best)) {
                best = point;
                face = candidate;
            }
            if (pressesOnBounds)
                break;
        }
        return best;
    }

private:
    enum Side { Free, Lower, Upper };

    Vector3d maximumOnFace(const std::array<int, 3>& side, const Vector3d& alongRho, double fixedRho) const
    {
        Matrix3d directions = Matrix3d::Identity();
        directions.col(0) = alongRho;
        Vector3d fixed = Vector3d::Zero();
        for (int i = 0; i < 3; ++i) {
            if (side[i] != Free) {
                directions.col(i).setZero();
                fixed[i] = 1;
            }
        }
        const Vector3d origin = fixedRho * alongRho;
        const Matrix3d reduced = directions.transpose() * m_curvature * directions + Matrix3d(fixed.asDiagonal());
        return origin
            + directions
            * (reduced.inverse() * (directions.transpose() * (m_gradient - m_curvature * (origin - m_centre))));
    }

    Vector3d m_centre;
    Vector3d m_gradient = Vector3d::Zero();
    Matrix3d m_curvature = Matrix3d::Zero();
};

}

double logLikelihood(std::span<const Term> terms, const Parameters& parameters)
{
    double sum = 0;
    for (const Term& term : terms)
        sum += term.weight * std::log(ratioOf(term, parameters));
    return sum;
}

Parameters maximiseLikelihood(std::span<const Term> terms, const Parameters& start, double lowestRho, double highestRho)
{
    lowestRho = std::max(lowestRho, smallestRho);
    highestRho = std::max(highestRho, lowestRho);
    // Away from the edges, where a site can be impossible and Newton's steps only double.
    Parameters current{std::clamp(std::clamp(start.rho, 0.01, 0.95), lowestRho, highestRho),
                       std::clamp(start.eta, 0.01, 2.0), std::clamp(start.gamma, 0.01, 2.0)};
    double value = logLikelihood(terms, current);
    int face = 0;
    for (int iteration = 0; iteration < 200; ++iteration) {
        const QuadraticModel model(terms, current);
        const Vector3d target = model.maximum(lowestRho, highestRho, face);
        const double promised = model.gain(target);
        if (!(promised > 1e-8))
            break;
        bool improved = false;
        for (int halvings = 0; !improved && halvings < 30; ++halvings) {
            const double step = std::ldexp(1.0, -halvings);
            const Parameters next = fromLinear((1 - step) * model.centre() + step * target);
            const double nextValue = logLikelihood(terms, next);
            improved = nextValue > value + 0.1 * step * promised;
            if (improved) {
                current = next;
                value = nextValue;
            }
        }
        if (!improved)
            break;
    }
    return current;
}

double bestLikelihood(std::span<const Term> terms, const Parameters& start)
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

double bestAtRho(std::span<const Term> terms, double rho, const Parameters& start)
{
    return logLikelihood(terms, maximiseLikelihood(terms, start, rho, rho));
}

std::array<std::array<double, 3>, 3> likelihoodHessian(std::span<const Term> terms, const Parameters& p)
{
    std::array<std::array<double, 3>, 3> hessian{};
    for (const Term& term : terms) {
        const double ratio = ratioOf(term, p);
        const double byEta = term.x[1] + p.gamma * term.x[3];
        const double byGamma = term.x[2] + p.eta * term.x[3];
        const std::array first{selectedPart(term, p) - term.neutral, p.rho * byEta, p.rho * byGamma};
        const std::array<std::array<double, 3>, 3> second{
            {{0, byEta, byGamma}, {byEta, 0, p.rho * term.x[3]}, {byGamma, p.rho * term.x[3], 0}}};
        for (int i = 0; i < 3; ++i) {
            for (int j = 0; j < 3; ++j)
                hessian[i][j] += term.weight * (second[i][j] - first[i] * first[j] / ratio) / ratio;
        }
    }
    return hessian;
}

double overdispersion(std::span<const std::vector<Term>> sets, std::span<const double> weights, const Parameters& truth)
{
    Matrix3d information = Matrix3d::Zero();
    Matrix3d scatter = Matrix3d::Zero();
    for (size_t i = 0; i < sets.size(); ++i) {
        const QuadraticModel model(sets[i], truth);
        information += weights[i] * model.curvature();
        scatter += weights[i] * model.gradient() * model.gradient().transpose();
    }
    // The sandwich estimate of variance, over the model's own.
    const Matrix3d expected = information.inverse();
    return (expected * scatter * expected).diagonal().cwiseQuotient(expected.diagonal()).maxCoeff();
}

Parameters standardErrors(std::span<const Term> terms, const Parameters& parameters)
{
    const auto hessian = likelihoodHessian(terms, parameters);
    const Matrix3d information = Matrix3d::NullaryExpr([&](Eigen::Index i, Eigen::Index j) { return -hessian[i][j]; });
    const Vector3d variance = information.inverse().diagonal();
    const auto error = [&](int i) {
        return variance[i] > 0 && std::isfinite(variance[i]) ? std::sqrt(variance[i]) : NAN;
    };
    return {error(0), error(1), error(2)};
}

std::array<double, 2> profileInterval(std::span<const Term> terms, const Parameters& best, double drop)
{
    const double threshold = logLikelihood(terms, best) - drop;
    const auto isInside = [&](double rho) { return bestAtRho(terms, rho, best) >= threshold; };
    std::array<double, 2> ends{0, 1};
    for (double& outside : ends) {
        if (isInside(outside))
            continue;
        for (double inside = best.rho; std::abs(outside - inside) > 1e-5;) {
            const double middle = (inside + outside) / 2;
            (isInside(middle) ? inside : outside) = middle;
        }
    }
    return ends;
}

}
