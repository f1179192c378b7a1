#include "model/scores/CanyonScorer.h"

#include "model/canyon/TrainingSet.h"

#include <QRegularExpression>

namespace fitcanyon {

CanyonScorer::CanyonScorer(const std::shared_ptr<const Dataset>& data, const CanyonModel& model,
                           const QString& cellType)
    : m_data(canyonData(data, model.published)), m_fit(model.fitFor(cellType) ? *model.fitFor(cellType) : model.pooled)
{
    for (const CanyonAnnotation& annotation : m_fit.annotations) {
        const Feature* feature = m_data->feature(annotation.name);
        const bool suits =
            feature && (annotation.continuous ? !feature->hasStates() : feature->kind == FeatureKind::Presence);
        m_features.push_back(suits && m_fit.noScore.isEmpty() ? feature : nullptr);
        m_evidence.push_back(annotation.evidence());
    }
    for (int index = 0; index < int(m_data->cellTypes.size()); ++index) {
        const QString& name = m_data->cellTypes[index].name;
        // A model from another project pools this one's cell types.
        if (cellType.isEmpty() ? model.pooledCellTypes.contains(name) || model.digest.isEmpty() : name == cellType)
            m_cellTypes.push_back(index);
    }
}

ValueRuns CanyonScorer::annotation(size_t index, const Query& region) const
{
    return m_features[index] ? m_features[index]->readPooled(m_cellTypes, region) : ValueRuns{{region.end, NAN}};
}

ValueRuns CanyonScorer::scores(const Query& region, const std::optional<QStringList>& only) const
{
    // The evidence so far, NaN until there is any. Continuous annotations have by far the most runs, so they come last.
    std::vector<Run<double>> evidence{{region.end, NAN}};
    std::vector<Run<double>> next;
    for (const bool continuous : {false, true}) {
        for (size_t index = 0; index < m_features.size(); ++index) {
            const CanyonAnnotation& model = m_fit.annotations[index];
            if (model.continuous != continuous || (only && !only->contains(model.name)))
                continue;
            const Evidence logOdds = m_evidence[index];
            next.clear();
            forEachJointRun(region.start, evidence, annotation(index, region),
                            [&](Position, Position end, double sum, float value) {
                                next.push_back(
                                    {end, std::isnan(value) ? sum : (std::isnan(sum) ? 0 : sum) + logOdds(value)});
                            });
            std::swap(evidence, next);
        }
    }
    ValueRuns posterior;
    const double prior = logit(m_fit.prior);
    for (const auto& [end, sum] : evidence)
        appendRun(posterior, end, float(logistic(prior + sum)));
    return posterior;
}

std::vector<float> CanyonScorer::valuesAt(int chromosome, Position position) const
{
    std::vector<float> values(m_features.size());
    for (size_t index = 0; index < values.size(); ++index)
        values[index] = annotation(index, {chromosome, position, position + 1}).front().value;
    return values;
}

std::vector<int> CanyonScorer::cellTypesOf(const Dataset& data, const CanyonModel& model)
{
    std::vector<int> cellTypes;
    for (int index = 0; index < int(data.cellTypes.size()); ++index) {
        const auto isOwn = [&](const CanyonAnnotation& annotation) {
            const Feature* feature = data.feature(annotation.name);
            return feature && feature->perCellType && feature->isAssayedIn(index);
        };
        if (std::ranges::any_of(model.pooled.annotations, isOwn)
            && model.whyNoScore(data.cellTypes[index].name).isEmpty())
            cellTypes.push_back(index);
    }
    return cellTypes;
}

QString annotationGroup(const CanyonAnnotation& annotation)
{
    static const QRegularExpression open("dnase|faire|atac|dhs", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression histone("^H[234]", QRegularExpression::CaseInsensitiveOption);
    if (annotation.continuous)
        return "conservation";
    if (open.match(annotation.name).hasMatch())
        return "open chromatin";
    return histone.match(annotation.name).hasMatch() ? "histone marks" : "binding sites and others";
}

std::vector<std::pair<QString, QStringList>> annotationGroups(const CanyonFit& fit)
{
    std::vector<std::pair<QString, QStringList>> groups;
    for (const CanyonAnnotation& annotation : fit.annotations) {
        const QString name = annotationGroup(annotation);
        const auto group = std::ranges::find(groups, name, &std::pair<QString, QStringList>::first);
        (group == groups.end() ? groups.emplace_back(name, QStringList()) : *group).second << annotation.name;
    }
    return groups;
}

double posteriorOf(const CanyonFit& fit, std::span<const float> values, const std::optional<QStringList>& only)
{
    double evidence = NAN;
    for (size_t index = 0; index < values.size(); ++index) {
        if (!std::isnan(values[index]) && (!only || only->contains(fit.annotations[index].name)))
            evidence = (std::isnan(evidence) ? 0 : evidence) + fit.annotations[index].evidence()(values[index]);
    }
    return logistic(logit(fit.prior) + evidence);
}

}
