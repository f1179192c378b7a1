#pragma once

#include "model/analysis/Analysis.h"

/// The analyses' engine calls. Analysis.cpp describes each.
namespace fitcanyon {

using AnalysisCall = AnalysisResult(const Workspace&, const AnalysisOptions&, const Progress&);

AnalysisCall analyseInformation, analyseSynergy, analyseEntropy, analyseThreshold;
AnalysisCall analyseClasses, analyseAnnotations, analyseCellTypes, analyseIntegration;
AnalysisCall analyseRobustness, analyseNextAssay, analyseSelection, analyseAlignments;
AnalysisCall analyseCanyonParameters, analyseConvergence, analyseCanyonFit, analyseFunctionalShare, analyseSensitivity;
AnalysisCall compareRegions, analyseRoc, rankHits, findElements;

Plot convergencePlot(const CanyonFit& fit);
/// The highest that keeps 97% of the held-out information.
double suggestedThreshold(const Tree& grown);

/// The scores of the bases in a union of regions.
Distribution distributionOf(const ScoreFunction& scores, const Regions& regions, const Progress& progress);

}
