#pragma once

#include "model/alignments/AlignmentData.h"
#include "model/core/Progress.h"

/// The two steps that, taken in turn, fit the contexts' factors and the blocks' rates to the neutral sites.
namespace fitcanyon {

/// `rates` has one entry for each block: that of a site whose factors are 1.
void countContexts(ContextCounts& into, const AlignmentData& data, const TagTable& tags,
                   std::span<const NeutralRates> rates, std::span<const RateFactors> factors, const Progress& progress);

/// What the factors leave: the same counts against the corrected rates, by the seven bases that start at each site.
void countRemainders(ContextCounts& into, const AlignmentData& data, const TagTable& tags,
                     std::span<const NeutralRates> rates, std::span<const RateFactors> factors,
                     const Progress& progress);

/// A block's own rates are means over the neutral sites around it, whatever their sequence. These are the rates that
/// give those means once multiplied by the sites' factors; otherwise a stretch rich in G+C would count that twice.
std::vector<NeutralRates> ratesBeforeFactors(const AlignmentData& data, std::span<const RateFactors> factors,
                                             const Progress& progress);

}
