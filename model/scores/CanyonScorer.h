#pragma once

#include "model/project/Dataset.h"

namespace fitcanyon {

/// Applies one GenoCanyon fit, pooled or of one cell type. Safe to share between threads.
class CanyonScorer {
public:
    /// An empty `cellType` gives the pooled score. One that has no fit of its own is scored with the pooled fit.
    /// One whose fit gives no score has NaN everywhere.
    CanyonScorer(const std::shared_ptr<const Dataset>& data, const CanyonModel& model, const QString& cellType);

    const CanyonFit& fit() const { return m_fit; }

    /// The posterior. NaN where every annotation is missing. With `only`, from those annotations alone.
    ValueRuns scores(const Query& region, const std::optional<QStringList>& only = {}) const;
    /// Each of the fit's annotations at a base. NaN is missing.
    std::vector<float> valuesAt(int chromosome, Position position) const;
    ValueRuns annotation(size_t index, const Query& region) const;

    /// The cell types of the dataset that have any annotation of the model, without those whose fits give no score.
    static std::vector<int> cellTypesOf(const Dataset& data, const CanyonModel& model);

private:
    std::shared_ptr<const Dataset> m_data;
    CanyonFit m_fit;

    std::vector<const Feature*> m_features; ///< Null for an annotation that is missing throughout.
    std::vector<Evidence> m_evidence;
    std::vector<int> m_cellTypes;
};

/// As in the paper's figure 2c: conservation, open chromatin, histone marks or binding sites.
QString annotationGroup(const CanyonAnnotation& annotation);
/// Each group with the names of its annotations, in order of first appearance.
std::vector<std::pair<QString, QStringList>> annotationGroups(const CanyonFit& fit);

/// The posterior of one base, given its value of each annotation.
double posteriorOf(const CanyonFit& fit, std::span<const float> values, const std::optional<QStringList>& only = {});

}
