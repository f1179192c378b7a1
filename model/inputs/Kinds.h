#pragma once

#include "model/formats/Recognition.h"
#include "model/inputs/Reading.h"

namespace fitcanyon {

/// A signal or a conservation score. `names` are those of the file and its feature.
InputKind kindOfValues(const QString& names);

/// By the format if that tells, then by what the names say, and last by how the rows lie.
std::pair<InputKind, Reading::Certainty> kindOfTable(const RecognisedTable& table, const QString& names,
                                                     bool hasStatedValue);

bool namesMethylation(const QString& names);
bool namesSegmentation(const QString& names);

}
