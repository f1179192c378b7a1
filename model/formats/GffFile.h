#pragma once

#include "model/formats/GeneFile.h"

namespace fitcanyon {

/// Assembles transcripts from the rows of a GTF or GFF3 file, in any order.
std::vector<Transcript> readGff(const QString& path, const Genome& genome, ImportReport& report,
                                const Progress& progress);

}
