#pragma once

#include "model/alignments/AlignmentsBuilder.h"

namespace fitcanyon {

/// Alignment summaries from a VCF and a MAF, after Gronau et al. 2013. Memory holds one chromosome at a time;
/// the rest waits in `scratchFolder`.
void deriveAlignments(const AlignmentInputs& inputs, const Genome& genome, const Regions& exons,
                      const QString& scratchFolder, AlignmentsBuilder& builder, const Progress& progress);

}
