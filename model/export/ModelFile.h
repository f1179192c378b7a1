#pragma once

#include "model/scores/Workspace.h"

namespace fitcanyon {

inline const QString modelSuffix = ".fitcanyon-model";

/// The fitted models alone, as a small JSON file.
void saveModels(const Project& project, const QString& path);

/// Puts a file's models into the project, which needs no alignment summaries. Throws, naming them, if the project lacks
/// features that the models use or has them with other levels.
void applyModels(Project& project, const Dataset& data, const QString& path);

}
