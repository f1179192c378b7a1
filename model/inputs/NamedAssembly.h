#pragma once

#include "model/project/Project.h"

namespace fitcanyon {

/// Holds the assembly in a file's name against the project's genome or, if that is no known assembly, against the names
/// of the other files.
class AssemblyCheck {
public:
    explicit AssemblyCheck(const Project& project);

    /// Throws for a file that is named after another assembly.
    void require(const QString& path);

private:
    QString m_assembly;
    QString m_source = "the project";
};

}
