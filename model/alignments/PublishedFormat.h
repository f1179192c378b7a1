#pragma once

#include "model/alignments/AlignmentData.h"
#include "model/core/Progress.h"
#include "model/genome/Genome.h"

/// The published INSIGHT database: a folder of six files, each plain or packed.
namespace fitcanyon {

class Alignments;
class AlignmentsBuilder;

bool isPublishedFolder(const QString& folder);
QStringList publishedFiles(const QString& folder);
void readPublishedFormat(const QString& folder, const Genome& genome, AlignmentsBuilder& builder,
                         const Progress& progress);

/// The folder, which must be new or empty, appears only when complete. `dataOf` is asked for each chromosome in turn.
void writePublishedFormat(const QString& folder, const Genome& genome, const TagTable& tags,
                          const std::function<AlignmentData(int chromosome)>& dataOf, const Progress& progress);
void exportPublishedFormat(const QString& folder, const Genome& genome, const Alignments& alignments,
                           const Progress& progress);

}
