#pragma once

#include "model/core/Progress.h"

namespace fitcanyon {

/// Unpacks a plain tar archive into a new folder, which appears only when complete. Only files are taken, without their
/// permissions; no link is made. An entry that would lie outside the folder, or more bytes than the archive has, is an
/// error. `name` is for messages.
void unpackArchive(const QString& archivePath, const QString& name, const QString& folder, const Progress& progress);

}
