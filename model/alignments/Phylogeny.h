#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace fitcanyon {

/// A column of the alignment: the reference's base in the lowest two bits, then each outgroup's in base 5.
using ColumnPattern = uint16_t;
constexpr int mostOutgroups = 6;

int patternCount(int outgroups);
/// Species 0 is the reference. 4 is no base.
int baseInPattern(ColumnPattern pattern, int species);

/// A Jukes-Cantor tree in which the outgroups branch off one after another, nearest first.
class Phylogeny {
public:
    /// Fits branch lengths by EM to the number of neutral sites with each pattern.
    Phylogeny(int outgroups, std::span<const double> patternCounts);

    /// The base at the split from the nearest outgroup, given the outgroups alone.
    std::array<double, 4> ancestor(ColumnPattern pattern) const;
    /// The chance that a neutral base has changed on the reference's branch.
    double referenceDivergence() const { return m_change[0]; }

private:
    std::array<double, 4> outgroupLikelihood(ColumnPattern pattern, const std::vector<double>& change) const;
    double likelihood(ColumnPattern pattern, const std::vector<double>& change) const;

    int m_outgroups;
    /// The chance of a change on each branch: the reference, the outgroups, then the inner branches.
    std::vector<double> m_change;
};

}
