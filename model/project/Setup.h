#pragma once

#include "model/inputs/Intake.h"

/// Putting a project together from the user's files. The window and `fitcanyon new` both come here.
namespace fitcanyon {

void exportSheet(const Project& project, const QString& path);

/// Names that differ only in letter case become one. A file that is already there for the same feature and cell type is
/// updated.
void addInputs(Project& project, const std::vector<Input>& inputs);

/// Files to show beside the scores, each under a name of its own.
void addOverlays(Project& project, const QStringList& paths);

/// From wherever the project uses them.
void removeFiles(Project& project, const QStringList& paths);

/// A built-in assembly's name, or a file that states the chromosomes' lengths.
void setGenome(Project& project, const QString& assemblyOrPath, const Progress& progress);

/// For a project whose genome has not been stated: a built-in assembly if the files clearly fit one and no other, and
/// otherwise the lengths that a VCF or MAF states, or as far as the files reach. Returns what was done, in words, or
/// nothing if the genome is known.
QString inferGenome(Project& project, const Progress& progress);

}
