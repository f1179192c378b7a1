#include "model/analysis/Analyses.h"

namespace fitcanyon {
namespace {

LinePlot ratesAlongGenome(const Dataset& data, const Progress& progress)
{
    const Regions& extents = data.alignments->extents();
    const bool isSingle = extents.size() == 1;
    const int sampleSize = data.alignments->quality().sampleSize;
    const QString diversity = sampleSize > 0 ? "θ, neutral diversity" : "Share of neutral bases that are polymorphic";
    const double harmonic = sampleSize > 0 ? harmonicNumber(sampleSize) : 1;
    LinePlot plot{isSingle ? data.genome.name(extents[0].chromosome) + " (Mb)" : "Aligned chromosomes, end to end (Mb)",
                  "Per base",
                  {{"λ, neutral divergence", {}, 0x0072B2}, {diversity, {}, 0xE69F00}}};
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
            plot.series[1].points << QPointF(x, totals[Totals::T] / totals[Totals::Sites] / harmonic);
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
    const double theta = quality.sampleSize > 0 ? rates.t / harmonicNumber(quality.sampleSize) : notANumber;
    QStringList sentences{"Mean λ is " + formatNumber(rates.lambda) + ", and " + formatNumber(rates.t)
                          + " of neutral bases are polymorphic."};
    sentences << (quality.sampleSize > 0 ? "Watterson's θ is " + formatNumber(theta) + ", for "
                          + countOf(quality.sampleSize, "chromosome") + "."
                                         : "θ is unknown, since the VCF gives no sample size.");
    sentences << quality.remarks;
    sentences << (alignments.correction() == Correction::Sequence
                      ? "Neutral rates are corrected for the seven bases around each site."
                      : caveatOf(alignments.correction()));
    QStringList lengths;
    for (const auto& [name, length] : quality.branches)
        lengths << name + ' ' + formatNumber(length);
    if (!lengths.isEmpty())
        sentences << "Branch lengths: " + lengths.join(", ") + ".";
    AnalysisResult result{sentences.join(' '),
                          {{"Neutral rates along the genome", ratesAlongGenome(*workspace.data, progress)}},
                          {{"Sites", "Reason", "Count"}, {}}};
    result.figures = {{"lambda", rates.lambda},
                      {"t", rates.t},
                      {"theta", toJson(theta)},
                      {"sample_size", quality.sampleSize > 0 ? QJsonValue(quality.sampleSize) : QJsonValue()},
                      {"common_frequency", quality.commonFrequency},
                      {"neutral_sites", quality.neutralSites},
                      {"outgroups_used", toJson(quality.outgroupsUsed)},
                      {"branches", toJson(quality.branches)},
                      {"corrected_for_sequence", alignments.correction() == Correction::Sequence}};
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
    BarPlot branches{"Substitutions per neutral site", {}, {{"Length", {}, 0x0072B2}}};
    for (const auto& [name, length] : quality.branches) {
        branches.categories.push_back({name});
        branches.series[0].values.push_back(length);
    }
    if (!quality.branches.empty())
        result.plots.push_back({"Branch lengths", branches});
    return result;
}

}
