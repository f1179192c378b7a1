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
int outgroupsAligned(ColumnPattern pattern, int outgroups);

/// A Jukes-Cantor tree in which the outgroups branch off one after another, nearest first.
class Phylogeny {
public:
    /// Fits branch lengths by EM to the number of neutral sites with each pattern.
    Phylogeny(int outgroups, std::span<const double> patternCounts);

    /// Takes a single outgroup's base for the ancestor, so that the reference's branch is the whole path to it.
    void rootAtOutgroup();

    /// The base at the split from the nearest outgroup, given the outgroups alone.
    std::array<double, 4> ancestor(ColumnPattern pattern) const;
    /// The chance that a neutral base has changed on the reference's branch.
    double referenceDivergence() const { return m_change[0]; }
    /// In substitutions per site: the reference's, each outgroup's, then the inner ones from the nearest on.
    std::vector<double> branchLengths() const;

private:
    std::array<double, 4> outgroupLikelihood(ColumnPattern pattern, const std::vector<double>& change) const;
    double likelihood(ColumnPattern pattern, const std::vector<double>& change) const;

    int m_outgroups;
    /// The chance of a change on each branch: the reference, the outgroups, then the inner branches.
    std::vector<double> m_change;
};

/// How many of the nearest outgroups the ancestor can be inferred from; 1 if it should be taken to be the nearest.
///
/// The inferred ancestor assumes that the site evolved neutrally among the outgroups, and INSIGHT gives a site the same
/// chance of being selected whatever they show. Both raise ρ unless the outgroups mostly agree and, where they do,
/// leave little doubt. With the nearest alone as the ancestor, nothing is assumed: η then applies to the whole path.
int outgroupsFitForRooting(int outgroups, std::span<const double> patternCounts);

}
