#pragma once

#include "model/alignments/Alignments.h"

namespace fitcanyon {

enum class NeutralBlocks {
    Weighted, ///< A block counts towards β by the share of its informative sites that are in the set.
    Touched, ///< It counts in full, as in the published program.
};

struct WeightedRegion {
    Region region;
    double weight = 1;
};

/// Reads a set of sites, sorted and with no base twice. With `fullWeight`, column 4 is a weight out of that; where rows
/// overlap, the highest counts.
std::vector<WeightedRegion> readSiteSet(const QString& path, const Genome& genome, std::optional<double> fullWeight,
                                        ImportReport& report, const Progress& progress);

/// Here and below, `set` must be sorted and have no base twice.
std::span<const WeightedRegion> rowsOverlapping(std::span<const WeightedRegion> set, const Region& window);

/// The set's sites in the blocks that start within a window.
Summary summariseWindow(const Alignments& alignments, std::span<const WeightedRegion> set, const Region& window,
                        NeutralBlocks neutralBlocks);
Summary summariseSites(const Alignments& alignments, std::span<const WeightedRegion> set, NeutralBlocks neutralBlocks,
                       const Progress& progress);

/// How closely a set is tied to sequence: the information in its sites' contexts, beside neutral ones, as a share of
/// all that seven bases can hold. About 0.03 for coding sequence, and a half for a six-letter word.
double tieToSequence(const Alignments& alignments, std::span<const WeightedRegion> set, const Progress& progress);

/// See Loss.
double polymorphismsLost(const Alignments& alignments, std::span<const WeightedRegion> set);

/// The set's bases that are not among its `informative` sites, by reason.
std::vector<AlignmentQuality::Count> basesDropped(const Alignments& alignments, std::span<const WeightedRegion> set,
                                                  double informative);

}
