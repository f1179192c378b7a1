#include "model/analysis/Parameters.h"

namespace fitcanyon {

const std::vector<AnalysisParameter>& analysisParameters()
{
    using A = Analysis;
    static const std::vector<AnalysisParameter> all{
        {A::Model, "model", "MODEL", "fitcons or canyon.", "Model"},
        {A::CellType, "cell-type", "NAME", "Without it, the integrated or the pooled score.", "Cell type"},
        {A::CellTypes, "cell-types", "A,B", "Those that the elements should be specific to.", "Specific to"},
        {A::Features, "features", "A,B", "Those that you have. By default, the shared ones.", "You have"},
        {A::Files, "file", "FILE", "Regions or variants for the analysis. May be repeated.", "Files"},
        {A::Loci, "locus", "LOCUS", "A position, gene or named locus. May be repeated.", "Regions"},
        {A::Signals, "signal", "FILE", "Another score to compare, as bigWig. May be repeated.", "Files"},
        {A::CutOff, cutOffOption.name, "X", cutOffOption.help, "Cut-off"},
        {A::Window, hitWindowOption.name, "N", hitWindowOption.help, "Bases around each"},
        {A::Repeats, repeatsOption.name, "N", repeatsOption.help, "Trees"},
        {A::ActiveOnly, "active-only", {}, "Only bases that are active in the cell type.", "Only where active in it"},
        {A::OutsideExons, "outside-exons", {}, "Leave out known exons.", "Outside exons"}};
    return all;
}

QString captionOf(Analysis::Parameter id)
{
    return std::ranges::find(analysisParameters(), id, &AnalysisParameter::id)->caption;
}

QStringList optionNamesOf(const Analysis& analysis)
{
    QStringList names;
    for (const AnalysisParameter& parameter : analysisParameters()) {
        if (analysis.parameters & parameter.id)
            names << parameter.option;
    }
    return names;
}

}
