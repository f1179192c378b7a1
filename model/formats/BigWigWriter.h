#pragma once

#include "model/core/OutputFile.h"
#include "model/genome/Genome.h"

#include <memory>

namespace fitcanyon {

/// Streams a bigWig, with zoom levels, in memory that does not grow with the data.
class BigWigWriter {
public:
    BigWigWriter(const QString& path, const Genome& genome);
    ~BigWigWriter();
    Q_DISABLE_COPY_MOVE(BigWigWriter)

    /// Regions must come in the genome's order. Missing values are left out.
    void add(const Region& region, const ValueRuns& runs);
    void commit();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}
