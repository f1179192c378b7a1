#pragma once

#include "model/alignments/Selection.h"

namespace fitcanyon {

QJsonObject selectionAsJson(const SelectionResult& result);
/// A few lines for a person. Where the data cannot tell, it gives no estimate.
QString describeSelection(const SelectionResult& result);
/// "too few sites to tell". Empty if the result tells.
QString describeDoubt(const SelectionResult& result);
/// "1.2 kb (CpG); 30 bp (indel)"
QString describeLeftOut(const SelectionResult& result);

/// "η" and "γ", for those that are estimated at 0 or at their upper limit.
QStringList parametersAtBound(const Parameters& fit);
/// "η 0 (at its bound), γ 0.14"
QString describeRatios(const Parameters& fit);

/// The columns that countCells() fills: observed, neutral and fitted, for each kind of variation.
QStringList countColumns();
QVariantList countCells(const SiteCounts& counts);
/// "Sites observed (if neutral, as fitted): 12 rare (30, 13), ..."
QString describeCounts(const SiteCounts& counts);

}
