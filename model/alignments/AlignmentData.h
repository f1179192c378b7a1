#pragma once

#include "model/alignments/RateClasses.h"
#include "model/insight/Summary.h"

#include <memory>
#include <span>

namespace fitcanyon {

/// The published data's θ assumes 108 chromosomes: t = θ · Σ 1/i for i below 108.
constexpr int publishedSampleSize = 108;
/// A minor allele at this frequency or above is common (H); below it, rare (L).
constexpr double commonAlleleFrequency = 0.15;

/// A block's rates are shrunk towards the genome's by this many sites.
constexpr double shrinkageSites = 2000;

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

/// What became of a base. A dropped one counts under the first reason that applies.
enum class SiteStatus : uint8_t {
    Monomorphic,
    Polymorphic,
    Unaligned,
    AlignedTwice,
    Unrooted,
    NotCovered,
    Filtered,
    Uncalled,
    AmongFailedRecords,
    Indel,
    OtherReference,
    ManyAlleles,
    CpG,
    Count
};

const char* describeSiteStatus(SiteStatus status);

/// The polymorphisms that a failed or partly called record suggests were missed among the bases that still count.
struct Loss {
    Position position = 0;
    float polymorphisms = 0;
};

/// One chromosome's summaries, as a reader or the simulator produces them: blocks need only their span and rates.
struct AlignmentData {
    std::vector<Block> blocks;
    std::vector<Polymorphism> polymorphisms;
    std::vector<uint8_t> tags; ///< One for each base; may stop short of the chromosome's end.

    /// With the reference's bases, from packBases(), the rates are corrected for sequence on the `neutral` regions.
    std::vector<uint8_t> bases = {};
    Regions neutral = {};
    /// SiteStatus, where it is known why bases are not informative. CpGs, which would be most of the runs, pass for
    /// monomorphic here.
    std::vector<Run<int32_t>> statuses = {};
    std::vector<Loss> losses = {}; ///< Sorted.
};

/// How one chromosome was called, in memory for as long as this is held. See AlignmentData.
struct ChromosomeCalls {
    std::span<const Run<int32_t>> statuses;
    std::span<const Loss> losses;
    std::shared_ptr<const void> section;
};

/// One chromosome of the database, in memory for as long as this is held.
struct AlignedChromosome {
    bool isCorrected() const { return !ratesBeforeFactors.empty(); }

    std::span<const Block> blocks;
    std::span<const Polymorphism> polymorphisms;
    std::span<const uint8_t> tags = {};
    std::span<const uint8_t> bases = {};
    std::span<const NeutralRates> ratesBeforeFactors = {}; ///< One for each block.
    std::array<std::shared_ptr<const void>, 2> sections = {};
};

/// What the sites of every chromosome are read with.
struct SiteTables {
    void setTags(const TagTable& probabilities);
    BinnedSite binned(const Polymorphism& site, const SiteRates& rates) const
    {
        return BinnedSite::polymorphic(site.isCommon, tags[site.majorTag], tags[site.minorTag], rates, genomeBeta);
    }

    TagTable tags{};
    std::array<float, 256> oddsAgainstTag{};
    std::array<float, 256> logOfTag{};
    Beta genomeBeta{};
    std::vector<RateFactors> factors; ///< By context. Empty without a correction for sequence.
    RateClasses classes; ///< The same, by class.
    std::vector<float> contextShares; ///< Among neutral sites.
};

/// The part of a sorted list that lies in a span.
std::span<const Polymorphism> polymorphismsIn(std::span<const Polymorphism> sorted, Span span);
std::span<const Block> blocksIn(std::span<const Block> sorted, Span span);

}
