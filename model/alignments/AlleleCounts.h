#pragma once

#include "model/core/Progress.h"
#include "model/formats/ImportReport.h"
#include "model/formats/MafReader.h"

namespace fitcanyon {

/// What one variant says of one base.
struct AlleleObservation {
    Position position = 0;
    bool isIndel = false;
    uint8_t reference = 0;
    uint8_t alternative = 0;
    float frequency = 0; ///< Of the alternative; 0 for a record at which no sample varies.
};

/// How well one record, or a run of like ones, was called.
struct CallRecord {
    enum Kind : uint8_t { Variant, Invariant, Block };
    static constexpr int unknown = -1;

    Span span;
    int called = unknown; ///< Chromosomes.
    Kind kind = Variant;
    bool isFiltered = false;
};

/// Takes what a population's files say, in any order.
struct CallVisitor {
    std::function<void(int chromosome, const CallRecord&)> record;
    std::function<void(int chromosome, const AlleleObservation&)> allele;
};

/// Reads a VCF's alleles, from genotypes or from INFO, and returns a sentence that says which.
QString readAlleleCounts(const QString& path, const Genome& genome, const QStringList& samples, ImportReport& report,
                         const Progress& progress, const CallVisitor& visit);

/// The same for a population that comes as rows of an alignment, each of them one chromosome.
void countAllelesInRows(const MafBlock& block, std::span<const size_t> rows, const CallVisitor& visit);

}
