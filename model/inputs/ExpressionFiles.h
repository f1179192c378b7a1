#pragma once

#include "model/inputs/Reading.h"

namespace fitcanyon {

/// A pipeline's folder has the same samples in several units, beside tables of lengths and of tests. Of the tables
/// that were not `named` one by one, keeps those in the best unit. Returns what was left out, and why.
QStringList keepBestExpression(std::vector<Reading>& readings, const QStringList& named);

}
