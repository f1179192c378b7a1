#pragma once

#include "model/core/CacheFile.h"
#include "model/genome/Genome.h"

namespace fitcanyon {

/// The genome's bases, from FASTA or 2bit files, in the cache.
class Sequence {
public:
    Sequence(const QStringList& paths, const Genome& genome, const QString& cachePath, const Progress& progress);

    /// In upper case. Empty where the files lack the chromosome.
    std::string read(const Region& region) const;
    const QString& digest() const { return m_cache.digest(); }

private:
    CacheFile m_cache;
};

}
