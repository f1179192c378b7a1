#pragma once

#include "model/core/Progress.h"
#include "model/genome/Genome.h"

namespace fitcanyon {

class AlignmentsBuilder;

/// Reads INSIGHT's own text format, with 0-based positions as Insight2 writes them.
void readInsFile(const QString& path, const Genome& genome, AlignmentsBuilder& builder, const Progress& progress);

/// The chromosomes that the file's blocks lie on, as far as they reach.
std::vector<Chromosome> chromosomesInInsFile(const QString& path, const Progress& progress);

}
