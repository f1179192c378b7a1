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
/// Between the score and that without its leading track: the others then account for half of its variance.
constexpr double leastConfirmation = 0.7;
/// Between two tracks that are the same file, or all but.
constexpr double sameTrack = 0.99;
/// Between a cell type's own scores and those that the pooled fit gives it. On ENCODE's peaks, nine in ten reach 0.9.
constexpr double leastAgreement = 0.7;
/// In standard errors. Three links by chance at once are far rarer than one.
constexpr double linkAmongThree = 2;
constexpr double strongestLink = 3;
constexpr double linkAlone = 4;

using Column = std::vector<float>;

/// The bases on which scores are compared: the few patterns if only peaks count, or else the set's sample.
class ComparedBases {
public:
    ComparedBases(const TrainingSet& set, bool peaksOnly)
        : m_set(set), m_weights(peaksOnly ? set.patternWeights : std::vector(set.sample.front().size(), 1.0))
    {
        for (size_t j = 0; peaksOnly && j < set.sample.size(); ++j) {
            const bool isContinuous = std::ranges::count(set.continuous, j) > 0;
            Column& values = m_patterns.emplace_back(m_weights.size(), NAN);
            for (size_t i = 0; i < values.size() && !isContinuous; ++i) {
                if (set.patterns[i][j] != TrainingSet::Missing)
                    values[i] = float(set.patterns[i][j] == TrainingSet::Present);
            }
        }
    }

    /// From these annotations. One that the set lacks drops out.
    Column scores(double prior, std::span<const CanyonAnnotation> annotations) const
    {
        Column scores(m_weights.size(), float(logit(prior)));
        for (const CanyonAnnotation& annotation : annotations) {
            const qsizetype index = m_set.names.indexOf(annotation.name);
            if (index < 0)
                continue;
            const Evidence evidence = annotation.evidence();
            const Column& values = m_patterns.empty() ? m_set.sample[index] : m_patterns[index];
            for (size_t i = 0; i < scores.size(); ++i)
                scores[i] += std::isnan(values[i]) ? 0 : float(evidence(values[i]));
        }
        for (float& value : scores)
            value = float(logistic(value));
        return scores;
    }

    double mean(const Column& values) const
    {
        return std::inner_product(values.begin(), values.end(), m_weights.begin(), 0.0) / count();
    }

    /// 0 if either does not vary.
    double correlation(const Column& a, const Column& b) const
    {
        const double meanA = mean(a);
        const double meanB = mean(b);
        double products = 0;
        double squaresA = 0;
        double squaresB = 0;
        for (size_t i = 0; i < a.size(); ++i) {
            products += m_weights[i] * (a[i] - meanA) * (b[i] - meanB);
            squaresA += m_weights[i] * (a[i] - meanA) * (a[i] - meanA);
            squaresB += m_weights[i] * (b[i] - meanB) * (b[i] - meanB);
        }
        constexpr double rounding = 1e-20;
        return std::min(squaresA, squaresB) > rounding * count() ? products / std::sqrt(squaresA * squaresB) : 0;
    }

private:
    double count() const { return std::accumulate(m_weights.begin(), m_weights.end(), 0.0); }

    const TrainingSet& m_set;
    std::vector<double> m_weights;
    std::vector<Column> m_patterns;
};

/// Conservation may shape the classes only if its own values show two. Long tails do not: they give a narrow class
/// within a wide one. Nor does agreeing with another score, as all come from much the same alignments.
bool showsTwoClasses(const CanyonFit& fit, const CanyonAnnotation& score, const Column& sample)
{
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

bool conservationShowsTwoClasses(const CanyonFit& fit, const TrainingSet& set)
{
    return std::ranges::any_of(fit.annotations, [&](const CanyonAnnotation& annotation) {
        return annotation.continuous
            && showsTwoClasses(fit, annotation, set.sample[set.names.indexOf(annotation.name)]);
    });
}

bool hasConservation(const CanyonFit& fit)
{
    return std::ranges::any_of(fit.annotations, &CanyonAnnotation::continuous);
}

class Examination {
public:
    Examination(const CanyonFit& fit, const TrainingSet& set)
        : m_fit(fit),
          m_set(set),
          m_bases(set, !hasConservation(fit)),
          m_scores(m_bases.scores(fit.prior, fit.annotations)),
          m_nearby(nearbyPairs(set.samplePlaces))
    {
        for (const CanyonAnnotation& annotation : fit.annotations) {
            const double following = m_bases.correlation(m_scores, scoresFrom(annotation));
            m_leading.push_back({&annotation, following * following});
        }
        constexpr size_t mostLeading = 8;
        std::ranges::stable_sort(m_leading, std::greater(), &Leading::shareOfVariance);
        m_leading.resize(std::min(m_leading.size(), mostLeading));
    }

    /// Pooling many cell types puts peaks nearly everywhere, so the pooled fit asks for more of them than one cell type
    /// has. Its prior is therefore raised until it calls as many bases functional as this fit does.
    double agreementWith(const CanyonFit& pooled) const
    {
        constexpr int highestLift = 24;
        double best = -1;
        for (int lift = 0; lift <= highestLift && best < leastAgreement; ++lift) {
            const Column scores = m_bases.scores(logistic(logit(pooled.prior) + lift), pooled.annotations);
            best = std::max(best, m_bases.correlation(m_scores, scores));
            if (m_bases.mean(scores) >= m_fit.prior)
                break;
        }
        return best;
    }

    const QString& leader() const { return m_leading.front().annotation->name; }

    QString fault()
    {
        if (m_leading.size() == 1) {
            return conservationShowsTwoClasses(m_fit, m_set)
                ? QString()
                : "The score would only copy " + leader() + ", whose values do not fall into two classes.";
        }
        if (!anyPair([&](size_t i, size_t j) { return !std::isnan(link(i, j)); }))
            return "Too few of the training bases have values of two annotations to tell whether they agree: train on "
                   "the regions where they are known.";
        if (!anyPair([&](size_t i, size_t j) { return shareElements(i, j); }))
            return "The fit is no better than one class: the annotations overlap no more than by chance, given "
                   "how dense they are nearby.";
        if (m_leading.front().shareOfVariance > mostOwedToOneTrack && !othersConfirmLeader())
            return "The score would only copy " + leader() + ": the other annotations add next to nothing.";
        if (followsRepression())
            return "The classes found are repressed chromatin and the rest, not functional bases and the rest.";
        if (scoreOfQuietBase(false) > 0.5)
            return "The fit would call bases functional that have no sign of activity or conservation.";
        if (ignoresActivity())
            return "The class found is not functional: the known marks of activity are not enriched in it.";
        if (!anyPair([&](size_t i, size_t j) { return pinsClassDown(i, j); }))
            return "Too few annotations agree to tell what is functional: it takes three that overlap beyond chance, "
                   "or two with a conservation score among them.";
        if (hasConservation(m_fit) && !conservationShowsTwoClasses(m_fit, m_set))
            return "The classes would only follow the shape of conservation, whose values do not fall into two "
                   "classes.";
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

    Column scoresFrom(const CanyonAnnotation& annotation) const
    {
        return m_bases.scores(m_fit.prior, std::span(&annotation, 1));
    }

    /// A track can be nearly the whole answer because it is good. The score without it is then much the same.
    bool othersConfirmLeader() const
    {
        const Column fromLeader = scoresFrom(*m_leading.front().annotation);
        std::vector<CanyonAnnotation> others = m_fit.annotations;
        std::erase_if(others, [&](const CanyonAnnotation& annotation) {
            return m_bases.correlation(fromLeader, scoresFrom(annotation)) > sameTrack;
        });
        return m_bases.correlation(m_scores, m_bases.scores(m_fit.prior, others)) >= leastConfirmation;
    }

    /// Marks of repression go by more names than can be known, but they leave those of activity flat.
    bool ignoresActivity() const
    {
        const double leastEnrichment = std::log(2);
        bool hasKnownMark = false;
        for (const CanyonAnnotation& mark : m_fit.annotations) {
            if (mark.continuous || std::ranges::max(mark.mean) <= smallestProbability || !marksActivity(mark.name))
                continue;
            if (logit(mark.mean[1]) - logit(mark.mean[0]) >= leastEnrichment)
                return false;
            hasKnownMark = true;
        }
        return hasKnownMark;
    }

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

    const Association& association(size_t i, size_t j)
    {
        const auto [entry, isNew] = m_associations.try_emplace({std::min(i, j), std::max(i, j)});
        if (isNew)
            entry->second = associationBeyondChance(valuesOf(i), valuesOf(j), m_nearby);
        return entry->second;
    }

    /// The association of two annotations, in the direction that the fit predicts. Under it, their covariance is
    /// π(1 - π) dᵢ dⱼ, where d is an annotation's mean among functional bases less that among the others.
    double link(size_t i, size_t j) { return association(i, j).standardErrors * (rises(i) == rises(j) ? 1 : -1); }

    /// A class needs one such pair. Other links may be of density alone, as between a broad mark and a narrow one.
    bool shareElements(size_t i, size_t j) { return link(i, j) > strongestLink && association(i, j).isLocal; }

    /// Two kinds of peaks give three frequencies for five parameters, so any prior fits them. A third linked to both,
    /// or the spread of a continuous score, supplies the rest.
    bool pinsClassDown(size_t i, size_t j)
    {
        if (!showsActivity(i) || !showsActivity(j) || !shareElements(i, j))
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
    ComparedBases m_bases;
    Column m_scores;
    NearbyPairs m_nearby;
    std::vector<Leading> m_leading; ///< The annotations that the score follows most, the closest first.
    std::map<std::pair<size_t, size_t>, Association> m_associations;
};

QString whyNoScore(CanyonFit fit, const TrainingSet& set, const CanyonFit* pooled)
{
    // What did not shape the classes can neither vouch for them nor spoil them.
    if (fit.classesFromPeaks)
        std::erase_if(fit.annotations, std::mem_fn(&CanyonAnnotation::continuous));
    Examination examination(fit, set);
    QString fault = examination.fault();
    if (!fault.isEmpty() || !pooled || !pooled->noScore.isEmpty())
        return fault;
    const double agreement = examination.agreementWith(*pooled);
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
    // Real conservation scores are far from normal, and EM may spend both classes on the shape of one.
    std::optional<CanyonFit> fromPeaks;
    if (!options.published && !set.continuous.empty())
        fromPeaks = fitMixtureToPeaks(set, options, progress, watch);
    if (fromPeaks) {
        fromPeaks->noScore = whyNoScore(*fromPeaks, set, pooled);
        if (fromPeaks->noScore.isEmpty() || (pooled && pooled->classesFromPeaks))
            return fromPeaks;
    }
    auto fit = fitMixture(set, options, fromPeaks ? progress.silent() : progress, watch);
    if (!fit || options.published)
        return fit;
    fit->noScore = whyNoScore(*fit, set, pooled);
    if (!hasConservation(*fit) || (!conservationMisleads(*fit, set) && conservationShowsTwoClasses(*fit, set)))
        return fit;
    // A score that says nothing here must not cost a cell type with few peaks its use of the pooled fit.
    return fromPeaks || pooled ? fromPeaks : fit;
}

}
