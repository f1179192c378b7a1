#pragma once

#include "model/formats/Fields.h"
#include "model/formats/GeneFile.h"

namespace fitcanyon {

/// Whether a row has the columns of GTF or GFF, whatever its type.
bool isGffRow(const Fields& row);
/// Whether gene models are made of rows with this in column 3.
bool isGeneType(std::string_view type);

/// Assembles transcripts from the rows of a GTF or GFF file, in any order. Rows of other types are passed over.
std::vector<Transcript> readGff(const QString& path, const Genome& genome, ImportReport& report,
                                const Progress& progress);

}
