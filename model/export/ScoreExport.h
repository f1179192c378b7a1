#pragma once

#include "model/scores/FitConsScorer.h"

namespace fitcanyon {

/// Calls `consume(piece, runs)` in the genome's order, while the next pieces are scored on all cores.
void streamScores(const ScoreFunction& scores, const Regions& regions, const Progress& progress,
                  const std::function<void(const Region&, const ValueRuns&)>& consume);

/// As bigWig if the path ends in .bw or .bigWig, and otherwise as bedGraph; an empty path is standard output.
/// Bases without data are left out. Returns the number of bases written.
double writeScores(const QString& path, const Dataset& data, const ScoreFunction& scores, const Regions& regions,
                   const Progress& progress);

}
