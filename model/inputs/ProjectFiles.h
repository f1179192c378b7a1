#pragma once

#include "model/inputs/Statement.h"

namespace fitcanyon {

struct ProjectFileUse {
    QString path;
    InputRole role = InputRole::Feature;
    const Input* input = nullptr; ///< Of a feature. It points into the project.

    /// "H3K27ac in K562, presence", or "genes"
    QString describe() const;
};

/// Each file with what it serves as; those of features first.
std::vector<ProjectFileUse> filesOfProject(const Project& project);

}
