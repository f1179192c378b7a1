#include "model/analysis/Analyses.h"

#include "model/alignments/SelectionText.h"
#include "model/core/Text.h"
#include "model/inputs/Vocabulary.h"

namespace fitcanyon {
namespace {

QString verdictOn(const SelectionResult& set, double genomeRho)
{
    if (!set.tells())
        return describeDoubt(set);
    if (set.pSelection >= 0.05)
        return "no evidence of selection";
    return set.rhoInterval[0] > genomeRho ? "more selected than the genome" : "under selection";
}

}

AnalysisResult analyseSelection(const Workspace& workspace, const AnalysisOptions& options, const Progress& progress)
{
    const Dataset& data = *workspace.data;
    AnalysisResult result;
    result.table.columns = QStringList{"Set",
                                       "Verdict",
                                       "Informative sites",
                                       "ρ",
                                       "ρ from",
                                       "ρ to",
                                       "η",
                                       "γ",
                                       "p, selection",
                                       "p, adaptation",
                                       "p, weak selection",
                                       "p, differs from the first set",
                                       "At a bound"}
        + countColumns() + QStringList{"Left out"};
    ForestPlot plot{"ρ, the share of sites under selection, with its 95% interval",
                    {},
                    {},
                    data.alignments->genomeFit().rho,
                    "genome"};
    QStringList lines;
    std::vector<SelectionResult> sets;
    for (const QString& path : options.files) {
        const Progress own = progress.part(double(sets.size()) / double(options.files.size()),
                                           double(sets.size() + 1) / double(options.files.size()));
        ImportReport report;
        const SelectionResult& set = sets.emplace_back(
            testSelection(*data.alignments, data.genome, readSiteSet(path, data.genome, {}, report, own.part(0, 0.3)),
                          {}, own.part(0.3, 1)));
        report.requireRows();
        const double pDifference = sets.size() > 1 ? testDifference(sets.front(), set) : notANumber;
        const QString verdict = verdictOn(set, plot.reference);
        const auto told = [&](double value) { return set.tells() ? value : notANumber; };
        result.table.rows.push_back(QVariantList{stemOf(path), verdict, set.fit.sites, told(set.fit.rho),
                                                 told(set.rhoInterval[0]), told(set.rhoInterval[1]), told(set.fit.eta),
                                                 told(set.fit.gamma), told(set.pSelection), told(set.pAdaptation),
                                                 told(set.pWeakSelection), pDifference,
                                                 set.tells() ? parametersAtBound(set.fit).join(", ") : QString()}
                                    + countCells(set.counts) + QVariantList{describeLeftOut(set)});
        plot.categories.push_back({stemOf(path)});
        plot.estimates.push_back({told(set.fit.rho), set.rhoInterval[0], set.rhoInterval[1], describeDoubt(set)});
        const QString difference = std::isnan(pDifference)
            ? QString()
            : "; for a difference from " + stemOf(options.files.front()) + ", p " + formatProbability(pDifference);
        lines << stemOf(path) + ": " + verdict + difference + ".";
    }
    lines << caveatOf(data.alignments->correction());
    result.summary = lines.join(' ').trimmed();
    result.plots = {{"Selection on each set", plot}};
    return result;
}

}
