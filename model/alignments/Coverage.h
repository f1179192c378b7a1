#pragma once

#include "model/alignments/AlignmentData.h"
#include "model/alignments/AlleleCounts.h"

#include <map>

namespace fitcanyon {

/// What all of a population's records say about how it was called.
class CallStatistics {
public:
    void add(int chromosome, const CallRecord& record);

    /// The chromosomes sampled at a well-called variant, on one chromosome or on any. CallRecord::unknown if not given.
    int usualCalls(std::optional<int> chromosome = {}) const;

private:
    std::map<int, std::map<int, double>> m_variantsByCalls;
    mutable std::optional<int> m_ofGenome;
};

/// Where on one chromosome the absence of a variant means that there is none.
struct Coverage {
    /// `mask`, if there is one, is the whole genome's.
    Coverage(const Region& chromosome, std::vector<CallRecord> records, int usualCalls, const Regions* mask);

    /// Drops the gaps between variants that are too long for chance, down to 2 kb and within a mask too. Only bases
    /// outside `exons` count, since selection may leave an exon bare.
    void dropShortHoles(const Regions& exons);

    /// Monomorphic where a variant would have been seen, and otherwise the reason why not.
    std::vector<SiteStatus> status;
    /// Whether invariant bases have records too, so that no base need be taken on trust.
    bool listsAllSites = false;
    /// Without that or a mask, the stretches in which records follow each other too closely for the VCF to have a hole.
    Regions inferred;
    std::vector<Loss> losses;
    double variants = 0;
    /// Within `inferred`, the bases between variants that are 20 times as far apart as usual.
    double basesInLongGaps = 0;

private:
    void infer(int chromosome, const std::vector<CallRecord>& records);
    void mark(Span span, SiteStatus reason);
    void markFailedStretches(const std::vector<std::pair<Position, bool>>& failed);
    void findLongGaps(int chromosome, const std::vector<CallRecord>& records);

    int64_t m_usualGap = 0;
    Regions m_longGaps;
};

}
