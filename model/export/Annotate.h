#pragma once

#include "model/scores/Workspace.h"

namespace fitcanyon {

/// Adds each fitted model's score to a VCF or BCF, as VCF (.vcf, .vcf.gz) or as a table (.tsv, .tsv.gz).
///
/// Records keep their order, and their other fields are copied as text, so that no number is rounded. A substitution
/// gets the highest score of the bases that it replaces, a deletion that of the bases that it removes, and an insertion
/// that of the two bases around it. A record without data gets no score. An empty `cellType` gives the integrated and
/// pooled scores.
ImportReport annotateVariants(const Workspace& workspace, const QString& input, const QString& output,
                              const QString& cellType, const Progress& progress);

}
