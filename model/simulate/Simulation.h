#pragma once

#include "model/project/Project.h"

namespace fitcanyon {

/// The defaults give the built-in example.
struct SimulationOptions {
    uint64_t seed = 1;
    int chromosomes = 2;
    Position chromosomeLength = 10'000'000;
    int cellTypes = 12;
    /// Writes the nine features in the published program's format, as large benchmarks need. Otherwise each feature has
    /// files of its own, and there are peaks, conservation scores, a sequence and variants too.
    bool publishedLayout = false;
};

/// Writes an invented genome's files into a new or empty folder, and saves a project for them there, marked as
/// simulated.
Project simulateProject(const QString& folder, const SimulationOptions& options, const Progress& progress);

QString simulatedProjectPath(const QString& folder);

}
