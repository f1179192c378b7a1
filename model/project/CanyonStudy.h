#pragma once

#include "model/canyon/Em.h"
#include "model/project/Design.h"

namespace fitcanyon {

/// GenoCanyon on one project's data and settings.
class CanyonStudy {
public:
    /// Throws if the project lacks something that GenoCanyon needs. For `published`, see CanyonModel.
    CanyonStudy(const std::shared_ptr<const Dataset>& data, const DataChoice& choice, const Progress& progress,
                bool published = false);

    /// A fit with another digest is out of date.
    QString digest() const { return digestOfData(*m_data, m_design, m_regions); }
    const Design& design() const { return m_design; }
    const Regions& regions() const { return m_regions; }
    TrainingSet pooledSet(const Progress& progress) const;

    /// `watch` sees the pooled fit after each round. Throws if that fit gives no score.
    CanyonModel fit(const Progress& progress, const std::function<void(const CanyonFit&)>& watch = {}) const;
    /// The same, but a pooled fit that gives no score is returned.
    CanyonModel tryFit(const Progress& progress, const std::function<void(const CanyonFit&)>& watch = {}) const;

private:
    std::optional<CanyonFit> fitCellType(int cellType, const CanyonFit& pooled, const Progress& progress) const;

    std::shared_ptr<const Dataset> m_data;
    bool m_published;
    Design m_design;
    Regions m_regions;
    QString m_training;
};

/// Throws, with the reason and a remedy, if the pooled fit gives no score. It defines "functional" for all cell types.
void requirePooledScore(const CanyonModel& model);

}
