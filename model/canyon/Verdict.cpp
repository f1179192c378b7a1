#include "model/canyon/Verdict.h"

#include "model/canyon/Association.h"
#include "model/core/Text.h"

#include <map>
#include <numeric>

namespace fitcanyon {
namespace {

/// Of the score's variance. On ENCODE's peaks, sound fits owe 0.6 to 0.85 to their strongest mark, and copies over
/// 0.99.
constexpr double mostOwedToOneTrack = 0.95;
/// Between a cell type's own scores and those that the pooled fit gives it. On ENCODE's peaks, nine in ten reach 0.9.
constexpr double leastAgreement = 0.7;
/// In standard errors. Three links by chance at once are far rarer than one.
constexpr double linkAmongThree = 2;
constexpr double strongestLink = 3;
constexpr double linkAlone = 4;

using Column = std::vector<float>;

/// The scores of the set's sample from these annotations. One that the set lacks drops out.
Column sampleScores(const TrainingSet& set, double prior, std::span<const CanyonAnnotation> annotations)
{
    Column scores(set.sample.front().size(), float(logit(prior)));
    for (const CanyonAnnotation& annotation : annotations) {
        const qsizetype index = set.names.indexOf(annotation.name);
        if (index < 0)
            continue;
        const Evidence evidence = annotation.evidence();
        const Column& values = set.sample[index];
        for (size_t i = 0; i < scores.size(); ++i)
            scores[i] += std::isnan(values[i]) ? 0 : float(evidence(values[i]));
    }
    // Neighbours mostly have the same log odds.
    float logOdds = NAN;
    float score = NAN;
    for (float& value : scores) {
        if (std::exchange(logOdds, value) != value)
            score = float(logistic(value));
        value = score;
    }
    return scores;
}

/// 0 if either does not vary.
double correlationOf(const Column& a, const Column& b)
{
    const auto count = double(a.size());
    const double meanA = std::accumulate(a.begin(), a.end(), 0.0) / count;
    const double meanB = std::accumulate(b.begin(), b.end(), 0.0) / count;
    double products = 0;
    double squaresA = 0;
    double squaresB = 0;
    for (size_t i = 0; i < a.size(); ++i) {
        products += (a[i] - meanA) * (b[i] - meanB);
        squaresA += (a[i] - meanA) * (a[i] - meanA);
        squaresB += (b[i] - meanB) * (b[i] - meanB);
    }
    return squaresA * squaresB > 0 ? products / std::sqrt(squaresA * squaresB) : 0;
}

/// A lone conservation score has nothing to go together with, so its own values must show two classes. Long tails do
/// not: they give a narrow class within a wide one.
bool showsTwoClasses(const CanyonFit& fit, const Column& sample)
{
    const CanyonAnnotation& score = fit.annotations.front();
    if (score.mean[1] - score.mean[0] < std::max(score.deviation[0], score.deviation[1]))
        return false;
    Column values = sample;
    std::erase_if(values, [](float value) { return std::isnan(value); });
    const double apart = score.mean[1] - score.mean[0];
    CanyonAnnotation oneClass = score;
    oneClass.mean[0] += fit.prior * apart;
    oneClass.deviation[0] =
        std::sqrt((1 - fit.prior) * std::pow(score.deviation[0], 2) + fit.prior * std::pow(score.deviation[1], 2)
                  + fit.prior * (1 - fit.prior) * apart * apart);
    // The gain over one normal class must hold across long stretches, which are nearly independent.
    std::array<double, 20> gains{};
    for (size_t i = 0; i < values.size(); ++i) {
        const double other = std::log(1 - fit.prior) + score.logDensity(0, values[i]);
        const double functional = std::log(fit.prior) + score.logDensity(1, values[i]);
        gains[i * gains.size() / values.size()] += std::max(other, functional)
            + std::log1p(std::exp(-std::abs(functional - other))) - oneClass.logDensity(0, values[i]);
    }
    const auto count = double(gains.size());
    const double mean = std::accumulate(gains.begin(), gains.end(), 0.0) / count;
    const double variance = std::inner_product(gains.begin(), gains.end(), gains.begin(), 0.0) / count - mean * mean;
    return mean > linkAlone * std::sqrt(std::max(variance, 0.0) / (count - 1));
}

class Examination {
public:
    Examination(const CanyonFit& fit, const TrainingSet& set)
        : m_fit(fit), m_set(set), m_scores(sampleScores(set, fit.prior, fit.annotations))
    {
        for (const CanyonAnnotation& annotation : fit.annotations) {
            const double following = correlationOf(m_scores, sampleScores(set, fit.prior, std::span(&annotation, 1)));
            m_leading.push_back({&annotation, following * following});
        }
        constexpr size_t mostLeading = 8;
        std::ranges::stable_sort(m_leading, std::greater(), &Leading::shareOfVariance);
        m_leading.resize(std::min(m_leading.size(), mostLeading));
    }

    const Column& scores() const { return m_scores; }
    const QString& leader() const { return m_leading.front().annotation->name; }

    QString fault()
    {
        if (m_leading.size() == 1) {
            return showsTwoClasses(m_fit, valuesOf(0))
                ? QString()
                : "The score would only copy " + leader() + ", whose values do not fall into two classes.";
        }
        if (!anyPair([&](size_t i, size_t j) { return link(i, j) > strongestLink; }))
            return "The fit is no better than one class: the annotations overlap no more than by chance.";
        if (m_leading.front().shareOfVariance > mostOwedToOneTrack)
            return "The score would only copy " + leader() + ": the other annotations add next to nothing.";
        if (followsRepression())
            return "The classes found are repressed chromatin and the rest, not functional bases and the rest.";
        if (scoreOfQuietBase(false) > 0.5)
            return "The fit would call bases functional that have no sign of activity or conservation.";
        if (!anyPair([&](size_t i, size_t j) { return pinsClassDown(i, j); }))
            return "Too few annotations agree to tell what is functional: it takes three that overlap beyond chance, "
                   "or two with a conservation score among them.";
        return {};
    }

private:
    struct Leading {
        const CanyonAnnotation* annotation = nullptr;
        double shareOfVariance = 0; ///< Of the score's, explained by the score from this annotation alone.
    };

    const Column& valuesOf(size_t i) const { return m_set.sample[m_set.names.indexOf(m_leading[i].annotation->name)]; }
    bool rises(size_t i) const { return m_leading[i].annotation->mean[1] > m_leading[i].annotation->mean[0]; }
    bool showsActivity(size_t i) const { return rises(i) && !marksRepression(m_leading[i].annotation->name); }

    bool anyPair(const std::function<bool(size_t, size_t)>& holds) const
    {
        for (size_t j = 1; j < m_leading.size(); ++j) {
            for (size_t i = 0; i < j; ++i) {
                if (holds(i, j))
                    return true;
            }
        }
        return false;
    }

    /// The association of two annotations, in the direction that the fit predicts. Under it, their covariance is
    /// π(1 - π) dᵢ dⱼ, where d is an annotation's mean among functional bases less that among the others.
    double link(size_t i, size_t j)
    {
        const auto [entry, isNew] = m_links.try_emplace({std::min(i, j), std::max(i, j)});
        if (isNew)
            entry->second = associationBeyondChance(valuesOf(i), valuesOf(j)) * (rises(i) == rises(j) ? 1 : -1);
        return entry->second;
    }

    /// Two kinds of peaks give three frequencies for five parameters, so any prior fits them. A third linked to both,
    /// or the spread of a continuous score, supplies the rest.
    bool pinsClassDown(size_t i, size_t j)
    {
        if (!showsActivity(i) || !showsActivity(j) || link(i, j) <= strongestLink)
            return false;
        if ((m_leading[i].annotation->continuous || m_leading[j].annotation->continuous) && link(i, j) > linkAlone)
            return true;
        for (size_t k = 0; k < m_leading.size(); ++k) {
            if (k != i && k != j && link(i, k) > linkAmongThree && link(j, k) > linkAmongThree)
                return true;
        }
        return false;
    }

    bool followsRepression() const
    {
        // Broad marks of both kinds can share domains. Bivalent promoters are a minority of an active class.
        for (size_t i = 0; i < m_leading.size(); ++i) {
            const auto& [annotation, share] = m_leading[i];
            if (marksRepression(annotation->name) && rises(i) && annotation->mean[1] > 0.5 && share > 0.05)
                return true;
        }
        return marksRepression(leader()) || scoreOfQuietBase(true) > std::max(0.5, scoreOfQuietBase(false));
    }

    /// Of a base with ordinary conservation and no peak, or with the marks of repression alone.
    double scoreOfQuietBase(bool isRepressed) const
    {
        double logOdds = logit(m_fit.prior);
        for (const CanyonAnnotation& annotation : m_fit.annotations) {
            const bool isPresent = isRepressed && marksRepression(annotation.name);
            logOdds += annotation.evidence()(annotation.continuous ? annotation.mean[0] : double(isPresent));
        }
        return logistic(logOdds);
    }

    const CanyonFit& m_fit;
    const TrainingSet& m_set;
    Column m_scores;
    std::vector<Leading> m_leading; ///< The annotations that the score follows most, the closest first.
    std::map<std::pair<size_t, size_t>, double> m_links;
};

QString whyNoScore(const CanyonFit& fit, const TrainingSet& set, const CanyonFit* pooled)
{
    Examination examination(fit, set);
    QString fault = examination.fault();
    if (!fault.isEmpty() || !pooled || !pooled->noScore.isEmpty())
        return fault;
    const double agreement = correlationOf(examination.scores(), sampleScores(set, pooled->prior, pooled->annotations));
    if (agreement >= leastAgreement)
        return {};
    return "Its functional class, marked most by " + examination.leader()
        + ", is not that of the pooled fit: their scores correlate at " + QString::number(agreement, 'f', 2) + ".";
}

/// Whether a conservation score may have shaped the classes for the wrong reason: it is clearly lower in the functional
/// one, or it has values at so few bases that they can be fitted by chance.
bool conservationMisleads(const CanyonFit& fit, const TrainingSet& set)
{
    return std::ranges::any_of(fit.annotations, [&](const CanyonAnnotation& annotation) {
        if (!annotation.continuous)
            return false;
        const Column& values = set.sample[set.names.indexOf(annotation.name)];
        const auto known = double(std::ranges::count_if(values, [](float value) { return !std::isnan(value); }));
        return known < 0.05 * double(values.size())
            || annotation.mean[0] - annotation.mean[1] > 0.1 * std::ranges::max(annotation.deviation);
    });
}

}

std::optional<CanyonFit> fitAndCheck(const TrainingSet& set, const EmOptions& options, const CanyonFit* pooled,
                                     const Progress& progress, const std::function<void(const CanyonFit&)>& watch)
{
    auto fit = fitMixture(set, options, progress, watch);
    if (!fit || options.published)
        return fit;
    fit->noScore = whyNoScore(*fit, set, pooled);
    if (set.continuous.empty() || (fit->noScore.isEmpty() && !conservationMisleads(*fit, set)))
        return fit;
    // Real conservation scores are far from normal, and EM may spend both classes on the shape of one.
    auto fromPeaks = fitMixtureToPeaks(set, options, progress.silent());
    if (!fromPeaks) {
        // A score that says nothing here must not cost a cell type with few peaks its use of the pooled fit.
        const bool usesPooled = pooled && conservationMisleads(*fit, set);
        return usesPooled ? std::nullopt : fit;
    }
    fromPeaks->noScore = whyNoScore(*fromPeaks, set, pooled);
    return fromPeaks->noScore.isEmpty() || fit->noScore.isEmpty() ? fromPeaks : fit;
}

}
