#pragma once

#include "model/features/Feature.h"
#include "model/features/Sequence.h"

namespace fitcanyon {

/// Tells peak and conservation features where they have no data, though their files cannot say so.
///
/// Assembly gaps are the runs of N in `sequence`, which may be null, and the large gaps of a built-in assembly. Peaks
/// also have no data in a stretch without any that is far longer than all ordinary ones. Sequences count as laid end to
/// end, so a scaffold too short to expect a peak has none, and cutting a genome up changes nothing.
void markGaps(std::vector<Feature>& features, const Genome& genome, const std::shared_ptr<const Sequence>& sequence,
              const QString& cachePath, const Progress& progress);

}
