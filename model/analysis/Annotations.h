#pragma once

#include "model/analysis/Analysis.h"

namespace fitcanyon {

/// Kinds of bases. They may overlap, and there can be at most 32.
class Annotations {
public:
    /// CDS, UTRs, splice sites, promoters, introns and intergenic bases from the genes; binding sites from the
    /// features; and one for each of the user's files.
    Annotations(const Workspace& workspace, const QStringList& files, const Progress& progress);

    const QStringList& names() const { return m_names; }
    /// A bit for each annotation that the base has.
    IdRuns read(const Region& region) const;

private:
    void add(const QString& name, Regions regions);
    void addFromGenes(const Workspace& workspace);

    QStringList m_names;
    std::vector<std::function<Regions(const Region&)>> m_sources;
};

/// 1 where a cell type's chromatin is active: in a promoter, transcribed or enhancer state or, without states, under
/// any peak but a repressive mark's. Throws if the cell type has neither.
ScoreFunction activityOf(const std::shared_ptr<const Dataset>& data, int cellType);

/// The bases of a region at which runs pass a test.
template <class Test>
Regions regionsWhere(const Region& region, const ValueRuns& runs, Test test)
{
    Regions found;
    Position start = region.start;
    for (const auto& [end, value] : runs) {
        if (test(value))
            found.push_back({region.chromosome, start, end});
        start = end;
    }
    return found;
}

}
