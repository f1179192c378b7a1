#pragma once

#include "model/tree/Growth.h"

/// Levels from raw data, chosen by the information that they carry.
namespace fitcanyon {

constexpr int fineSignalBins = 32;

/// Finely binned levels for a signal, from which chooseSignalLevels picks.
FeatureLevels fineSignalLevels(const Feature& feature);

/// The `count` contiguous groups of `fine`'s only feature that have the highest total likelihood.
FeatureLevels chooseSignalLevels(const Summarised& fine, int count, const Progress& progress);

/// Groups the offsets from donors and acceptors by their ρ, given a table with a level for each of spliceStates().
/// With too few sites to tell offsets apart, the groups go by distance.
FeatureLevels chooseSpliceLevels(const Summarised& fine, const Progress& progress);

}
