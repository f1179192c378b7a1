#pragma once

#include "model/canyon/Em.h"

/// EM finds two classes in any data. This decides whether the second deserves to be called functional.
namespace fitcanyon {

/// As fitMixture, but the fit says in `noScore` why it cannot be trusted, if so. A cell type's functional class must
/// also be that of the `pooled` fit, which is null for that fit itself. The published model is not checked.
std::optional<CanyonFit> fitAndCheck(const TrainingSet& set, const EmOptions& options, const CanyonFit* pooled,
                                     const Progress& progress, const std::function<void(const CanyonFit&)>& watch = {});

}
