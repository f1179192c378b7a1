#pragma once

#include "model/inputs/Statement.h"

/// The one way by which files enter a project, from the window and from commands alike.
namespace fitcanyon {

/// The files that were not added. Each entry starts with the path.
struct Intake {
    QStringList failures; ///< Those that the user must have meant, but that cannot be used.
    QStringList leftOut; ///< Those that only lay in a folder, or that add nothing.
    std::vector<Question> questions;

    /// Throws the failures and the questions, for a caller that cannot ask.
    void requireComplete() const;
};

/// Recognises any files and folders, and puts each where it belongs. `stated` holds for all of them; it also changes
/// the reading of a file that the project has already.
Intake addFilesAndFolders(Project& project, const QStringList& paths, const Progress& progress,
                          const Statement& stated = {});

/// Throws unless every row can be used.
void addSheet(Project& project, const QString& path);

/// Whether a file holds regions, variants or a signal, rather than genes, a sequence or the like.
bool canBeOverlay(const QString& path);

}
