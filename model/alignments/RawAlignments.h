#pragma once

#include "model/alignments/Alignments.h"
#include "model/alignments/Coverage.h"
#include "model/alignments/SiteFilter.h"
#include "model/core/Spill.h"

namespace fitcanyon {

/// The columns of the MAFs and the population's calls, read once in any order and given back by chromosome. Memory
/// holds one chromosome at a time; the rest waits in a scratch folder.
class RawAlignments {
public:
    RawAlignments(const AlignmentInputs& inputs, const Genome& genome, const QString& scratchFolder,
                  AlignmentQuality& quality, const Progress& progress);

    /// Those that have both.
    std::vector<int> chromosomes() const;
    int sampleSize() const { return m_calls.usualCalls(); }
    Coverage coverageOf(int chromosome, const Regions& exons);
    /// Throws if the calls are from another assembly.
    FilteredSites sitesOf(int chromosome, std::vector<SiteStatus> coverage, const ColumnRules& rules,
                          const Progress& progress);

private:
    CallVisitor visitor();
    void readMaf(const QString& path, ImportReport& report, const Progress& progress);

    const AlignmentInputs& m_inputs;
    const Genome& m_genome;
    std::optional<Regions> m_callable;

    std::mutex m_mutex;
    std::map<int, Regions> m_blocks; ///< Where the columns belong, in the order in which they were stored.
    Spill<ColumnPattern> m_columns;
    Spill<AlleleObservation> m_alleles;
    Spill<CallRecord> m_records;
    CallStatistics m_calls;
};

}
