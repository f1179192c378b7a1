#pragma once

#include "model/alignments/AlignmentData.h"
#include "model/alignments/AlleleCounts.h"
#include "model/alignments/Phylogeny.h"

namespace fitcanyon {

constexpr ColumnPattern unalignedColumn = UINT16_MAX;
constexpr ColumnPattern twiceAlignedColumn = UINT16_MAX - 1;

/// What each column of the alignment becomes when only the nearest `outgroups` are looked at.
struct ColumnRules {
    struct Column {
        ColumnPattern pattern = 0;
        SiteStatus status = SiteStatus::Monomorphic;
        uint8_t speciesWithC = 0; ///< A bit for each.
        uint8_t speciesWithG = 0;
    };

    ColumnRules(int outgroups, bool needsSecondOutgroup);

    std::vector<Column> columns;
};

struct SegregatingSite {
    Position position;
    uint8_t major;
    uint8_t minor;
    float minorFrequency;

    /// Frequencies are single precision, so 3 in 20 may fall just short of 0.15.
    bool isCommon(double cut) const { return minorFrequency >= cut - 1e-7; }
};

/// One chromosome's bases, sorted into informative and dropped ones.
struct FilteredSites {
    /// `patterns` and `coverage` have an entry for each base.
    FilteredSites(std::vector<ColumnPattern> patterns, std::vector<SiteStatus> coverage,
                  std::vector<AlleleObservation> observations, const ColumnRules& rules, bool dropCpG);

    /// For AlignmentData.
    std::vector<Run<int32_t>> statusRuns() const;

    std::vector<uint8_t> referenceBases; ///< From packBases().
    /// Where the whole sample has another base than the reference, the pattern has the sample's.
    std::vector<ColumnPattern> patterns;
    std::vector<SiteStatus> status;
    std::vector<SegregatingSite> segregating;
    double comparedReferences = 0;
    double otherReferences = 0;
    double swappedReferences = 0; ///< The reference's base is in ALT, as PLINK writes where it is the minor allele.

private:
    void applyObservations(std::span<const AlleleObservation> atOneBase);
    void dropCpGs(const ColumnRules& rules);
};

}
