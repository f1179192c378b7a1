#pragma once

#include "model/canyon/Em.h"
#include "model/project/Design.h"

namespace fitcanyon {

/// GenoCanyon on one project's data and settings.
class CanyonStudy {
public:
    /// Throws if the project lacks something that GenoCanyon needs.
    CanyonStudy(std::shared_ptr<const Dataset> data, const DataChoice& choice, const Progress& progress);

    /// A fit with another digest is out of date.
    QString digest() const { return digestOfData(*m_data, m_design, m_regions); }
    const Design& design() const { return m_design; }
    const Regions& regions() const { return m_regions; }
    TrainingSet pooledSet(const Progress& progress) const;

    /// `watch` sees the pooled fit after each round.
    CanyonModel fit(const Progress& progress, const std::function<void(const CanyonFit&)>& watch = {}) const;

private:
    std::shared_ptr<const Dataset> m_data;
    Design m_design;
    Regions m_regions;
    QString m_training;
};

}
