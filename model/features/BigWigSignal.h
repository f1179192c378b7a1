#pragma once

#include "model/formats/BigReader.h"
#include "model/genome/Genome.h"

#include <map>

namespace fitcanyon {

/// A bigWig that is read where it lies, on disk or remote, without a copy in the cache. Safe to share between threads.
class BigWigSignal {
public:
    BigWigSignal(const QString& path, const Genome& genome);

    bool isRemote() const { return m_file.isRemote(); }
    QString digest() const { return m_file.digest(); }
    std::vector<int> chromosomes() const;

    /// Brings a region of a remote file, so that read() can read it.
    void fetch(const Region& region, const Progress& progress) const;
    /// Runs that cover exactly the region, with NaN in the gaps. Never uses the network.
    ValueRuns read(const Region& region) const;
    /// See BigReader.
    bool forEachZoomRecord(const Region& region, Position resolution, const Progress& progress,
                           const std::function<void(const big::ZoomRecord&)>& visit) const;

private:
    BigReader m_file;
    std::map<int, uint32_t> m_ids;
};

}
