#pragma once

#include "model/formats/GeneFile.h"

namespace fitcanyon {

struct CachedGenes {
    std::vector<Transcript> transcripts;
    std::vector<ImportReport> reports;
    QString digest;
};

/// Gene files, parsed only when they change: a whole GTF takes seconds.
CachedGenes loadGenes(const QStringList& paths, const Genome& genome, const QString& cachePath,
                      const Progress& progress);

}
