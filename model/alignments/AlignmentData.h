#pragma once

#include "model/genome/Region.h"
#include "model/insight/Summary.h"

#include <span>

namespace fitcanyon {

/// The published data's θ assumes 108 chromosomes: t = θ · Σ 1/i for i below 108.
constexpr int publishedSampleSize = 108;
/// A minor allele at this frequency or above is common (H); below it, rare (L).
constexpr double commonAlleleFrequency = 0.15;

constexpr double harmonicNumber(int sampleSize)
{
    double sum = 0;
    for (int i = 1; i < sampleSize; ++i)
        sum += 1.0 / i;
    return sum;
}

/// Ancestral probabilities are stored as one-byte tags. Tag 0 marks a base that is not an informative monomorphic site.
using TagTable = std::array<double, 256>;

/// 255 equal steps of the log odds, for data that comes as probabilities.
const TagTable& standardTags();
uint8_t standardTagOf(double probability);

struct Block {
    Span span;
    NeutralRates rates;
    double sites = 0; ///< Informative ones.
    std::array<double, 3> neutralAlleles{}; ///< Expected counts, by the derived allele's frequency.

    /// Adds what every informative site of this block carries, whatever its kind.
    void addSitesTo(Totals& totals, double weight) const;
};

struct Polymorphism {
    Position position = 0;
    uint8_t majorTag = 0;
    uint8_t minorTag = 0;
    bool isCommon = false;
    bool isNeutral = false;
};

/// One chromosome's summaries, as a reader or the simulator produces them: blocks need only their span and rates.
struct AlignmentData {
    std::vector<Block> blocks;
    std::vector<Polymorphism> polymorphisms;
    std::vector<uint8_t> tags; ///< One for each base; may stop short of the chromosome's end.
};

/// The part of a sorted list that lies in a span.
std::span<const Polymorphism> polymorphismsIn(std::span<const Polymorphism> sorted, Span span);
std::span<const Block> blocksIn(std::span<const Block> sorted, Span span);

}
