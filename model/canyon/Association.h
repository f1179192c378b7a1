#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fitcanyon {

/// Beyond the length of an element, and within that of the stretches by which the density of peaks varies.
constexpr int nearbyDistance = 20'000;

/// Indices of two bases about `nearbyDistance` apart.
using NearbyPairs = std::vector<std::pair<uint32_t, uint32_t>>;

/// Among ascending places. If few are that close together, each is paired with the nearest beyond the distance.
NearbyPairs nearbyPairs(std::span<const int64_t> places);

struct Association {
    /// Below 0 if they avoid each other, and NaN if too few bases have both.
    double standardErrors = 0;
    /// They share elements or domains, and not only their density over long stretches.
    bool isLocal = false;
};

/// How far two annotations go together. Each is a list of values along the genome, with NaN for missing, and counts as
/// high above its mean.
///
/// Neighbouring bases are alike, so their number says nothing about chance. Chance is instead what is seen when one
/// annotation is slid along the other, which keeps the lengths and clusters of both. It is 0 unless the overlap as they
/// lie is beyond that of every such shift.
Association associationBeyondChance(std::span<const float> first, std::span<const float> second,
                                    const NearbyPairs& nearby);

}
