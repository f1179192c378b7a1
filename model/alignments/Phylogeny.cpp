#include "model/alignments/Phylogeny.h"

#include "model/formats/MafReader.h"
#include "model/insight/Sites.h"

#include <cmath>

namespace fitcanyon {

int patternCount(int outgroups)
{
    return outgroups == 0 ? 4 : 5 * patternCount(outgroups - 1);
}

int baseInPattern(ColumnPattern pattern, int species)
{
    return species == 0 ? pattern % 4 : pattern / patternCount(species - 1) % 5;
}

int outgroupsAligned(ColumnPattern pattern, int outgroups)
{
    int aligned = 0;
    for (int outgroup = 1; outgroup <= outgroups; ++outgroup)
        aligned += baseInPattern(pattern, outgroup) != noBase;
    return aligned;
}

Phylogeny::Phylogeny(int outgroups, std::span<const double> patternCounts)
    : m_outgroups(outgroups), m_change(1 + outgroups + std::max(outgroups - 2, 0), 0.01)
{
    // With one outgroup only the two branches' sum is known; equal starts keep them equal.
    for (int iteration = 0; iteration < 300; ++iteration) {
        std::vector<double> next = m_change;
        double largestMove = 0;
        for (size_t branch = 0; branch < m_change.size(); ++branch) {
            std::vector<double> changed = m_change;
            changed[branch] = 1;
            double expected = 0;
            double sites = 0;
            for (size_t pattern = 0; pattern < patternCounts.size(); ++pattern) {
                if (patternCounts[pattern] == 0)
                    continue;
                expected += patternCounts[pattern] * m_change[branch] * likelihood(pattern, changed)
                    / likelihood(pattern, m_change);
                sites += patternCounts[pattern];
            }
            next[branch] = std::clamp(expected / sites, 1e-7, 0.7);
            largestMove = std::max(largestMove, std::abs(next[branch] / m_change[branch] - 1));
        }
        m_change = next;
        if (largestMove < 1e-5)
            break;
    }
}

void Phylogeny::rootAtOutgroup()
{
    // Two changes undo each other one time in three.
    m_change = {m_change[0] + m_change[1] - 4 * m_change[0] * m_change[1] / 3, 0};
}

std::vector<double> Phylogeny::branchLengths() const
{
    std::vector<double> lengths;
    for (const double change : m_change)
        lengths.push_back(-0.75 * std::log(1 - change / 0.75));
    return lengths;
}

std::array<double, 4> Phylogeny::outgroupLikelihood(ColumnPattern pattern, const std::vector<double>& change) const
{
    std::array<double, 4> below{1, 1, 1, 1};
    for (int outgroup = m_outgroups; outgroup >= 1; --outgroup) {
        // The last two outgroups meet at one node, as the tree has no root.
        if (outgroup <= m_outgroups - 2) {
            const double inner = change[m_outgroups + outgroup];
            const double sum = below[0] + below[1] + below[2] + below[3];
            for (double& value : below)
                value = (1 - inner) * value + inner / 3 * (sum - value);
        }
        const int seen = baseInPattern(pattern, outgroup);
        for (int base = 0; base < 4 && seen != noBase; ++base)
            below[base] *= neutralBase(base == seen, change[outgroup]);
    }
    return below;
}

double Phylogeny::likelihood(ColumnPattern pattern, const std::vector<double>& change) const
{
    const auto outgroups = outgroupLikelihood(pattern, change);
    double sum = 0;
    for (int base = 0; base < 4; ++base)
        sum += outgroups[base] * neutralBase(base == baseInPattern(pattern, 0), change[0]);
    return sum;
}

std::array<double, 4> Phylogeny::ancestor(ColumnPattern pattern) const
{
    auto probabilities = outgroupLikelihood(pattern, m_change);
    const double sum = probabilities[0] + probabilities[1] + probabilities[2] + probabilities[3];
    for (double& probability : probabilities)
        probability /= sum;
    return probabilities;
}

int outgroupsFitForRooting(int outgroups, std::span<const double> patternCounts)
{
    // Where a share D of neutral sites disagree, the others are selected with probability ρ/(1 - D(1-ρ)), which is at
    // most D/4 above ρ. Doubt raises ρ by about its share of λ.
    constexpr double mostDisagreement = 0.12;
    constexpr double mostDoubt = 0.05;
    constexpr double mostUnrooted = 0.2;
    for (int used = outgroups; used > 1; --used) {
        std::vector<double> counts(patternCount(used));
        for (size_t pattern = 0; pattern < patternCounts.size(); ++pattern)
            counts[pattern % counts.size()] += patternCounts[pattern];
        const Phylogeny phylogeny(used, counts);
        double unrooted = 0;
        double agreeing = 0;
        double disagreeing = 0;
        double doubt = 0;
        for (size_t pattern = 0; pattern < counts.size(); ++pattern) {
            const int nearest = baseInPattern(pattern, 1);
            bool agree = true;
            for (int outgroup = 2; outgroup <= used; ++outgroup)
                agree &= baseInPattern(pattern, outgroup) == nearest || baseInPattern(pattern, outgroup) == noBase;
            if (nearest == noBase || outgroupsAligned(pattern, used) < 2) {
                unrooted += counts[pattern];
            } else if (agree) {
                agreeing += counts[pattern];
                doubt += counts[pattern] * (1 - phylogeny.ancestor(pattern)[nearest]);
            } else {
                disagreeing += counts[pattern];
            }
        }
        const double rooted = agreeing + disagreeing;
        if (unrooted <= mostUnrooted * (rooted + unrooted) && disagreeing <= mostDisagreement * rooted
            && doubt <= mostDoubt * agreeing * phylogeny.referenceDivergence())
            return used;
    }
    return 1;
}

}
