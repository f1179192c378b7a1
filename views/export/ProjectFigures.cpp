#include "views/export/ProjectFigures.h"

#include "model/core/OutputFile.h"
#include "model/export/TrackExport.h"
#include "views/figures/PlotFigure.h"
#include "views/tree/TreeFigure.h"

namespace fitcanyon {

Figures figuresOf(const AnalysisResult& result)
{
    Figures figures;
    for (const Plot& plot : result.plots)
        figures.push_back(PlotFigure::of(plot, result.table));
    return figures;
}

std::shared_ptr<const Figure> treeFigureOf(const Workspace& workspace)
{
    return std::make_shared<TreeFigure>(workspace.tree(), TreeFigure::Options{workspace.featureNames()});
}

size_t exportLoci(const QString& folder, const QString& ending, const QString& lociPath, const LocusSources& sources,
                  const LocusState& state, const PageSettings& settings, const Progress& progress)
{
    const Genome& genome = sources.workspace.data->genome;
    const Items loci = Items::read(lociPath, genome, progress.silent());
    constexpr size_t mostLoci = 5000;
    if (loci.size() == 0 || loci.size() > mostLoci)
        throw Error(lociPath,
                    "expected 1 to " + formatCount(mostLoci) + " loci, but found " + formatCount(double(loci.size())));
    OutputFolder draft(folder);
    QStringList taken;
    for (size_t i = 0; i < loci.size(); ++i) {
        progress.part(0, 1, "Drawing loci").report(double(i) / double(loci.size()));
        const Region& row = loci.regions[i];
        const Region shown = (row.length() < 30 ? row.around(200) : row).clippedTo(genome.whole(row.chromosome));
        const QString name = loci.name(i).isEmpty() ? genome.describe(row).remove(',') : loci.name(i);
        exportFigures(draft.filePath(fileNameFor(name, taken) + '.' + ending),
                      {std::make_shared<LocusFigure>(sources, state, shown, loci.name(i))}, settings,
                      progress.silent());
    }
    draft.commit();
    return loci.size();
}

}
