#pragma once

#include "model/alignments/AlignmentsBuilder.h"

namespace fitcanyon {

/// Alignment summaries from a VCF and a MAF, after Gronau et al. 2013.
void deriveAlignments(const AlignmentInputs& inputs, const Genome& genome, const std::shared_ptr<const Genes>& genes,
                      const QString& scratchFolder, AlignmentsBuilder& builder, const Progress& progress);

}
