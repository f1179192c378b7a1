#pragma once

#include "model/core/Progress.h"
#include "model/formats/Fields.h"
#include "model/formats/ImportReport.h"
#include "model/genome/Genes.h"
#include "model/genome/Genome.h"

namespace fitcanyon {

/// Whether a row has the columns of genePred or refFlat.
bool isGenePredRow(const Fields& row);

/// Reads BED12 (or a shorter BED, for extents alone), genePred, refFlat, GTF and GFF3.
std::vector<Transcript> readGenes(const QString& path, const Genome& genome, ImportReport& report,
                                  const Progress& progress);

}
