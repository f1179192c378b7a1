#pragma once

#include "model/canyon/CanyonModel.h"
#include "model/canyon/TrainingSet.h"

namespace fitcanyon {

struct EmOptions {
    QStringList without; ///< Annotations of the set to leave out.
    std::optional<double> fixedPrior;
};

/// Fits GenoCanyon's mixture by EM, accelerated by SQUAREM (Varadhan and Roland 2008); the likelihood never falls.
/// Empty if the annotations cannot tell two classes apart: that takes three that vary, or a continuous one.
std::optional<CanyonFit> fitMixture(const TrainingSet& set, const EmOptions& options, const Progress& progress,
                                    const std::function<void(const CanyonFit&)>& watch = {});

}
