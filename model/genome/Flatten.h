#pragma once

#include "model/genome/Region.h"

namespace fitcanyon {

struct Interval {
    Position start;
    Position end;
    float value;
};

struct Flattened {
    ValueRuns runs; ///< From the chromosome's start to the last interval's end; NaN in the gaps.
    int64_t overlaps = 0;
    bool wasUnsorted = false;
};

/// Turns one chromosome's intervals, in any order, into runs. Where they overlap, the highest value counts.
Flattened flatten(std::vector<Interval> intervals);

}
