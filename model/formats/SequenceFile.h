#pragma once

#include "model/core/Progress.h"

#include <string>

namespace fitcanyon {

/// Reads FASTA or 2bit, one chromosome at a time, as upper-case letters.
void readSequences(const QString& path, const Progress& progress,
                   const std::function<void(const std::string& name, const std::string& bases)>& visit);

}
