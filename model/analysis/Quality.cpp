#include "model/analysis/Analyses.h"

namespace fitcanyon {
namespace {

LinePlot ratesAlongGenome(const Dataset& data, const Progress& progress)
{
    const Regions& extents = data.alignments->extents();
    const bool isSingle = extents.size() == 1;
    LinePlot plot{isSingle ? data.genome.name(extents[0].chromosome) + " (Mb)" : "Aligned chromosomes, end to end (Mb)",
                  "Per base",
                  {{"λ, neutral divergence", {}, 0x0072B2}, {"θ, neutral diversity", {}, 0xE69F00}}};
    constexpr double points = 300;
    double done = 0;
    for (const Region& extent : extents) {
        progress.check();
        const AlignedChromosome aligned = data.alignments->sitesOf(extent.chromosome);
        for (const Region& piece : cutIntoPieces({extent}, Position(std::max(totalLength(extents) / points, 5000.0)))) {
            Totals totals;
            for (const Block& block : blocksIn(aligned.blocks, {piece.start, piece.end}))
                block.addSitesTo(totals, block.sites);
            const double x = ((isSingle ? 0 : done - extent.start) + piece.start + piece.length() / 2.0) / 1e6;
            plot.series[0].points << QPointF(x, totals[Totals::Lambda] / totals[Totals::Sites]);
            plot.series[1].points << QPointF(
                x, totals[Totals::T] / totals[Totals::Sites] / harmonicNumber(publishedSampleSize));
        }
        done += extent.length();
    }
    return plot;
}

}

AnalysisResult analyseAlignments(const Workspace& workspace, const AnalysisOptions&, const Progress& progress)
{
    const Alignments& alignments = workspace.data->requireAlignments();
    const AlignmentQuality& quality = alignments.quality();
    const NeutralRates& rates = alignments.background().meanRates;
    AnalysisResult result{"Mean λ is " + formatNumber(rates.lambda) + ", and " + formatNumber(rates.t)
                              + " of neutral bases are polymorphic. " + quality.remarks.join(' '),
                          {{"Neutral rates along the genome", ratesAlongGenome(*workspace.data, progress)}},
                          {{"Sites", "Reason", "Count"}, {}}};
    result.figures = {{"lambda", rates.lambda}, {"t", rates.t}};
    for (const auto& [heading, counts] : {std::pair("Kept", &quality.kept), std::pair("Dropped", &quality.dropped)}) {
        for (const AlignmentQuality::Count& count : *counts)
            result.table.rows.push_back({heading, count.what, count.sites});
    }
    LinePlot spectrum{"Minor allele frequency", "Polymorphisms", {{"Polymorphisms", {}, 0x0072B2}}};
    for (size_t i = 0; i < quality.spectrum.size(); ++i) {
        for (const size_t edge : {i, i + 1})
            spectrum.series[0].points << QPointF(0.5 * double(edge) / double(quality.spectrum.size()),
                                                 quality.spectrum[i]);
    }
    if (!quality.spectrum.empty())
        result.plots.push_back({"Frequency spectrum", spectrum});
    return result;
}

}
