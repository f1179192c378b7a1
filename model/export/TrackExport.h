#pragma once

#include "model/scores/Workspace.h"

namespace fitcanyon {

/// A cell type's classes as BED9, coloured as in the views.
void writeClasses(const QString& path, const Workspace& workspace, const QString& cellType, const Regions& regions,
                  const Progress& progress);

/// A new folder with a bigWig for every model and cell type, a UCSC track hub (hub.txt) and an IGV session
/// (igv-session.xml).
void writeTrackHub(const QString& folder, const Workspace& workspace, const Progress& progress);

/// Safe as a file's name on every system. `taken` keeps names that differ only in what was removed apart.
QString fileNameFor(const QString& name, QStringList& taken);

}
