#pragma once

#include "model/project/Project.h"

namespace fitcanyon {

/// Each format only adds keys to the one before, so earlier ones are read as they are.
constexpr int projectFormatVersion = 3;
inline const QString projectSuffix = ".fitcanyon";

/// The path under which a project at this place is known, however it was reached.
QString canonicalProjectPath(const QString& path);

/// Refuses a file from a newer version, and never changes it.
Project loadProject(const QString& path);
/// Atomic: a failure leaves the earlier file whole. It takes no lock, so changes go through Transaction.h.
void saveProject(const Project& project);

/// Reads a JSON file of ours, of the given format. The project and the model file share it.
QJsonObject readVersionedJson(const QString& path, const QString& format, int newestVersion);
/// Fills in the keys that `json` has, and checks the fits. `path` is for messages.
void readProjectJson(const QString& path, const QJsonObject& json, Project& project);

/// Every file that the project reads, also those that its summaries' folder and its definition file stand for.
QStringList inputFiles(const Project& project);
QStringList missingFiles(const Project& project);
/// Points a missing file at its new place, and any other missing file that has moved along with it.
void relink(Project& project, const QString& missing, const QString& found);

/// Throws if writing to `path` would replace the project, one of its inputs, or a sheet that lists them.
void refuseToOverwriteOwnFile(const Project& project, const QString& path, const QStringList& otherInputs = {});
/// For exports: the same, and also any other project.
void refuseToOverwriteInput(const Project& project, const QString& path, const QStringList& otherInputs = {});

}
