#pragma once

#include "model/core/Progress.h"
#include "model/genome/Genome.h"

namespace fitcanyon {

/// The chromosomes and lengths that a file states: a sizes file, FASTA index, FASTA, 2bit, bigWig or bigBed.
std::vector<Chromosome> readChromosomeList(const QString& path, const Progress& progress);

/// None, unless it gives a length for each of its contigs.
std::vector<Chromosome> chromosomesInVcfHeader(const QString& path);

/// For a project without any such file: every chromosome that these files mention, as far as they reach on it.
/// `known` adds to them.
std::vector<Chromosome> chromosomesReachedBy(const QStringList& paths, std::vector<Chromosome> known,
                                             const Progress& progress);

}
