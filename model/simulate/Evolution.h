#pragma once

#include "model/alignments/AlignmentData.h"
#include "model/simulate/Landscape.h"

namespace fitcanyon {

/// Draws alignment summaries from INSIGHT's own model, given each base's ρ in percent, at the paper's density of
/// informative sites. The tags are the standard ones.
AlignmentData simulateAlignments(std::span<const uint8_t> rhoPercent, Random& random);

}
