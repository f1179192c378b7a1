#pragma once

#include "model/canyon/CanyonModel.h"
#include "model/canyon/TrainingSet.h"

namespace fitcanyon {

struct EmOptions {
    QStringList without; ///< Annotations of the set to leave out.
    std::optional<double> fixedPrior;
    /// From one start, with any kind of peak taken as a sign of function, and conservation free to lower a score.
    bool published = false;
};

/// Fits GenoCanyon's mixture by EM, accelerated by SQUAREM (Varadhan and Roland 2008); the likelihood never falls.
/// The best of several starts is kept, unless the prior is fixed: another start could then swap the classes.
/// Empty if the annotations cannot tell two classes apart: that takes three that vary, or a continuous one.
std::optional<CanyonFit> fitMixture(const TrainingSet& set, const EmOptions& options, const Progress& progress,
                                    const std::function<void(const CanyonFit&)>& watch = {});

/// The same in two steps: the peaks alone give the classes and the likelihood, and conservation is then measured in
/// each class. A score with too few values in either class is given the same distribution in both.
std::optional<CanyonFit> fitMixtureToPeaks(const TrainingSet& set, const EmOptions& options, const Progress& progress,
                                           const std::function<void(const CanyonFit&)>& watch = {});

}
