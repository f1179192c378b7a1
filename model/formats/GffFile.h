#pragma once

#include "model/formats/Fields.h"
#include "model/formats/GeneFile.h"

namespace fitcanyon {

/// Whether a row has the columns of GTF or GFF, whatever its type.
bool isGffRow(const Fields& row);
/// Whether it is also of a type that gene models are made of.
bool isGeneModelRow(const Fields& row);

/// Assembles transcripts from the rows of a GTF or GFF file, in any order. Rows of other types are passed over.
std::vector<Transcript> readGff(const QString& path, const Genome& genome, ImportReport& report,
                                const Progress& progress);

}
