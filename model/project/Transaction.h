#pragma once

#include "model/project/Project.h"

/// How the window and the commands change a project that others may be changing too.
namespace fitcanyon {

struct MergedProject {
    Project project;
    /// The keys that both sides changed. Ours were kept.
    QStringList conflicts;

    /// For the user, or nothing.
    QString describeConflicts() const;
};

/// `theirs`, with the changes that lead from `base` to `ours`. It works on the projects' JSON, so a new key needs no
/// code here. What the merge leaves as in `ours`, such as a fit, stays the same object.
MergedProject mergeProjects(const Project& base, const Project& ours, const Project& theirs);

/// Locks the project's file, reads it again, and saves it with the changes that lead from `before` to `after`.
MergedProject saveChanges(const Project& before, const Project& after);
/// Throws if the file has come to exist meanwhile.
void saveNewProject(const Project& project);
/// Whatever is in the file is replaced.
void saveProjectOver(const Project& project);

/// Throws if changes could not be saved. It spares the user a long fit that would be lost.
void requireWritable(const Project& project);

}
