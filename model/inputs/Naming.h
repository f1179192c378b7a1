#pragma once

#include "model/inputs/Metadata.h"
#include "model/inputs/Reading.h"

namespace fitcanyon {

/// Gives each file of a feature its feature and cell type, as in `K562.H3K27ac.broadPeak.gz`, and makes tracks of
/// controls and blacklists. Files pool only where nothing but a replicate's or a chromosome's mark tells them apart.
/// The names that one file or the project makes clear help with the others.
void nameReadings(std::vector<Reading>& readings, const Project& project, const ArchiveEntries& archive);

}
