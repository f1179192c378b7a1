#pragma once

#include "model/alignments/Alignments.h"
#include "model/core/Random.h"

/// How much more an estimate varies than INSIGHT expects. A user's set and a class of the tree are calibrated alike.
///
/// Neighbouring sites share their genealogy, so a set varies more the more it is clustered. To measure that, stretches
/// of the set are copied, shape and all, to random places among the aligned blocks.
namespace fitcanyon {

/// Half the 95% point of χ² with one degree of freedom.
constexpr double intervalDrop = 1.9207;
constexpr size_t copyCount = 240;
constexpr Position copiedStretch = 200'000;

/// A base of a random block, to which the middle of a copy is moved.
std::optional<Position> placeForCopy(const Alignments& alignments, int chromosome, Random& random);

struct Copies {
    std::vector<std::vector<Term>> terms;
    std::vector<double> weights; ///< Against the chance that each was drawn.
    double stretches = 0; ///< How many the set itself lies in.
};

/// The variance of the copies' estimates, as a multiple of the model's. At least 1.
double dispersionOf(const Copies& copies, const Parameters& genome, const Progress& progress);

/// How far the neutral rates themselves may be off for a set, as relative variances.
struct RateDoubt {
    /// What holds for any set.
    explicit RateDoubt(const Alignments& alignments);
    /// With what a set's own bases add: see tieToSequence(), and polymorphismsLost().
    RateDoubt(const Alignments& alignments, const SiteCounts& counts, double tieToSequence, double lost);

    /// What to add to the dispersion. A count of e events has the variance e; an error δ in its rate adds δ²e², and so
    /// δ²e to the ratio.
    double dispersion(const Variation& expected) const
    {
        return variance.rare * expected.rare + variance.common * expected.common
            + variance.divergent * expected.divergent;
    }

    Variation variance;
};

/// 95%, from the profile likelihood.
std::array<double, 2> rhoInterval(std::span<const Term> objective, const Parameters& fit, double dispersion);

}
