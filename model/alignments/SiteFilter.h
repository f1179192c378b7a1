#pragma once

#include "model/alignments/AlleleCounts.h"
#include "model/alignments/Phylogeny.h"

namespace fitcanyon {

/// What became of a base. A dropped one counts under the first reason that applies.
enum class SiteStatus : uint8_t {
    Monomorphic,
    Polymorphic,
    Unaligned,
    AlignedTwice,
    NotCovered,
    Filtered,
    Indel,
    Uncalled,
    OtherReference,
    ManyAlleles,
    CpG,
    Count
};

const char* describeSiteStatus(SiteStatus status);

constexpr ColumnPattern unalignedColumn = UINT16_MAX;
constexpr ColumnPattern twiceAlignedColumn = UINT16_MAX - 1;

struct SegregatingSite {
    Position position;
    uint8_t major;
    uint8_t minor;
    float minorFrequency;
};

/// One chromosome's bases, sorted into informative and dropped ones.
struct FilteredSites {
    /// `patterns` has one column for each base. `covered` is where the VCF would have shown a variant.
    FilteredSites(std::vector<ColumnPattern> patterns, std::vector<AlleleObservation> observations,
                  const Regions& covered, int outgroups, bool dropCpG);

    /// Where the whole sample has another base than the reference, the pattern has the sample's.
    std::vector<ColumnPattern> patterns;
    std::vector<SiteStatus> status;
    std::vector<SegregatingSite> segregating;
    double comparedReferences = 0;
    double otherReferences = 0;

private:
    void applyObservations(std::span<const AlleleObservation> atOneBase);
    void dropCpGs(int outgroups);
};

/// Without a mask: the stretches in which records follow each other too closely for the VCF to have a hole.
Regions coveredByRecords(int chromosome, const std::vector<AlleleObservation>& observations);

}
