#pragma once

#include "model/features/Track.h"
#include "model/formats/IntervalFile.h"

namespace fitcanyon {

/// Replicates of methylation. A base gets its methylated reads over all its reads or, where a file gives no counts, the
/// mean of its levels.
class PooledLevels {
public:
    PooledLevels();

    void add(const IntervalRow& row);
    void writeTo(Track::Writer& writer, const Progress& progress);

private:
    struct Level {
        Position start;
        Position end;
        float value;
        float reads;
    };

    static float meanOf(const std::vector<Level>& levels);

    Spill<Level> m_levels;
};

}
