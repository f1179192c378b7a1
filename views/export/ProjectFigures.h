#pragma once

#include "model/analysis/Analysis.h"
#include "views/export/Page.h"
#include "views/locus/LocusScene.h"

/// A project's figures without a window, for the commands and the report.
namespace fitcanyon {

Figures figuresOf(const AnalysisResult& result);
std::shared_ptr<const Figure> treeFigureOf(const Workspace& workspace);

/// One figure for each row of a BED or VCF, in a new folder. `ending` is pdf, svg or png.
size_t exportLoci(const QString& folder, const QString& ending, const QString& lociPath, const LocusSources& sources,
                  const LocusState& state, const PageSettings& settings, const Progress& progress);

}
