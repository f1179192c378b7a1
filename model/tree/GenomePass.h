#pragma once

#include "model/alignments/Alignments.h"
#include "model/tree/SummaryTable.h"

namespace fitcanyon {

/// The one pass over the genome that a tree needs.
struct GenomePass {
    std::shared_ptr<const Alignments> alignments;
    Regions regions; ///< A union.
    size_t features = 0;
    /// Must give at least one list of own runs. Called from several threads.
    std::function<void(const Region&, FingerprintRuns&)> read;
    /// Names what `read` gives.
    QString digest;

    /// Neighbouring sites are alike in ways that the model ignores, so folds are dealt in stretches: of 1 Mb, or
    /// shorter on a genome too small for that.
    Position stretchLength() const;

    /// The result is the same for any number of threads.
    SummaryTable run(const Progress& progress) const;
    /// The same, kept in the cache under `path`. An interrupted pass resumes at the chromosome that it had reached.
    std::shared_ptr<const SummaryTable> runCached(const QString& path, const Progress& progress) const;
    /// Does one chromosome's share of runCached(), for a cluster's job.
    void cacheChromosome(const QString& path, int chromosome, const Progress& progress) const;
};

}
