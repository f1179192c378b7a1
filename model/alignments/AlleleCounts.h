#pragma once

#include "model/core/Progress.h"
#include "model/formats/ImportReport.h"
#include "model/genome/Genome.h"

namespace fitcanyon {

/// What one VCF record says of one base.
struct AlleleObservation {
    enum Kind : uint8_t { Substitution, Filtered, Indel, Uncalled };

    Position position = 0;
    Kind kind = Substitution;
    uint8_t reference = 0;
    uint8_t alternative = 0;
    float frequency = 0; ///< Of the alternative; 0 for a record at which no sample varies.
};

/// Reads a VCF's alleles, from genotypes or from INFO, and returns a sentence that says which.
QString readAlleleCounts(const QString& path, const Genome& genome, const QStringList& samples, ImportReport& report,
                         const Progress& progress,
                         const std::function<void(int chromosome, const AlleleObservation&)>& visit);

}
