#pragma once

#include "model/tree/GenomePass.h"
#include "model/tree/Growth.h"

namespace fitcanyon {

/// Gives each node its calibrated interval for ρ, and its counts of variation. `data` is what the tree was grown on.
/// `shapes` reads the same features over the same regions, for `cellTypes` of the cell types.
void addIntervals(Tree& tree, const Summarised& data, const GenomePass& shapes, size_t cellTypes,
                  const Progress& progress);

}
