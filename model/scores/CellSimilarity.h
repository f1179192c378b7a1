#pragma once

#include "model/scores/FitConsScorer.h"

namespace fitcanyon {

using Matrix = std::vector<std::vector<double>>;

/// The root mean square difference between each two cell types' scores, on an even sample of the regions.
Matrix scoreDistances(const RowSource& source, const Regions& regions, const Progress& progress);

/// Weights that sum to 1, under which a group of near-identical cell types counts as one.
std::vector<double> weightsByRarity(const Matrix& distances);

/// Average-linkage clustering. Items are clusters 0 to n - 1, and each merge makes the next.
struct Dendrogram {
    struct Merge {
        int first;
        int second;
        double distance;
    };

    explicit Dendrogram(Matrix distances);

    std::vector<Merge> merges;
    std::vector<int> order; ///< The items from one side to the other.
};

/// The chromosomes on which the scorer has data, whole.
Regions scoredRegions(const FitConsScorer& scorer);

}
