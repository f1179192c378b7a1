#pragma once

#include "model/project/Project.h"

/// Putting a project together from the user's files. The window and `fitcanyon new` both come here.
namespace fitcanyon {

void addSheet(Project& project, const QString& path);
void exportSheet(const Project& project, const QString& path);

/// Names that differ only in letter case become one. A file that is already there for the same feature and cell type is
/// updated.
void addInputs(Project& project, const std::vector<Input>& inputs);

/// Files to show beside the scores, each under a name of its own.
void addOverlays(Project& project, const QStringList& paths);

/// Whether a file holds regions, variants or a signal, rather than genes, a sequence or the like.
bool canBeOverlay(const QString& path);
/// From wherever the project uses them.
void removeFiles(Project& project, const QStringList& paths);

/// Takes any files and folders, and puts each where it belongs. Returns a line for each file that it could not use.
QStringList addFilesAndFolders(Project& project, const QStringList& paths, const Progress& progress);

/// A built-in assembly's name, or a file that states the chromosomes' lengths.
void setGenome(Project& project, const QString& assemblyOrPath, const Progress& progress);

/// For a project whose genome has not been stated: a built-in assembly if the files clearly fit one and no other, and
/// otherwise the chromosomes as far as the files reach. Returns what was done, in words, or nothing if the genome is
/// known.
QString inferGenome(Project& project, const Progress& progress);

}
