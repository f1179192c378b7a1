#pragma once

#include "model/core/Progress.h"
#include "model/formats/ImportReport.h"
#include "model/genome/Genome.h"

namespace fitcanyon {

/// The callable rows of a mask. Coverage tools list the other bases too, under labels such as NO_COVERAGE or a depth of
/// 0. Throws if the rows carry labels whose meaning is unknown.
Regions readCallableMask(const QString& path, const Genome& genome, ImportReport& report, const Progress& progress);

}
