#pragma once

#include "model/core/Latest.h"
#include "model/features/Sequence.h"
#include "model/genome/Genes.h"
#include "model/project/Project.h"

namespace fitcanyon {

inline const QString gcFeatureName = "G+C";

/// A project's files, read into the cache and ready for any thread. Only files that are new or changed are parsed.
struct Dataset {
    static std::shared_ptr<const Dataset> load(const Project& project, const Progress& progress);
    /// Changes whenever load() would give something else, short of a change in the files themselves.
    static QString digestOfInputs(const Project& project);

    /// Null if there is none.
    const Feature* feature(const QString& name) const;
    const Feature& requireFeature(const QString& name) const;
    /// Takes a name or a label, in any letter case. Throws if there is none.
    int cellTypeIndex(const QString& name) const;
    QStringList namesOf(const std::vector<int>& cellTypeIndices) const;
    /// Throws with advice if the project has none.
    const Alignments& requireAlignments() const;
    /// Coordinates, a gene or a named locus. Throws if it is none of them.
    Region findLocus(const QString& text) const;

    /// The features' files that are read remotely.
    std::vector<const BigWigSignal*> remoteSignals() const;
    /// Brings these regions of them, so that the features can be read there.
    void fetch(const Regions& regions, const Progress& progress) const;
    /// The same for a locus to look at. Throws if it is too long for that.
    void fetchLocus(const Region& region, const Progress& progress) const;

    QString cacheFolder;
    bool simulated = false;
    Genome genome;
    std::vector<CellType> cellTypes;
    std::vector<Feature> features;
    /// The genome, cell types and features before any gaps were marked. Null if there is no genome.
    std::shared_ptr<const Dataset> asInFiles;
    std::shared_ptr<const Genes> genes = std::make_shared<Genes>();
    std::shared_ptr<const Sequence> sequence;
    std::shared_ptr<const Alignments> alignments;
    std::vector<ImportReport> reports;
    /// Lets a tree be regrown at once.
    Latest<SummaryTable> latestTable;
};

/// What GenoCanyon reads: the published model knows nothing of gaps.
inline std::shared_ptr<const Dataset> canyonData(const std::shared_ptr<const Dataset>& data, bool published)
{
    return published && data->asInFiles ? data->asInFiles : data;
}

}
