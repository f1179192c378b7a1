#include "app/commands/Command.h"

namespace fitcanyon {

QList<QCommandLineOption> analysisOptionList()
{
    return {{"model", "fitcons or canyon, where the analysis can use either.", "MODEL"},
            {"cell-type", "Without it, the integrated or the pooled score.", "NAME"},
            {"cell-types", "For elements: those that they should be specific to.", "A,B"},
            {"features", "For next-assay: those that you have. By default, the shared ones.", "A,B"},
            {"file", "Regions or variants for the analysis. May be repeated.", "FILE"},
            {"locus", "A position, gene or named locus. May be repeated.", "LOCUS"},
            {"signal", "For roc: another score to compare, as bigWig. May be repeated.", "FILE"},
            {"cut-off", "The score above which a base counts.", "X"},
            {"window", "For gwas: bases around each hit.", "N", QString::number(AnalysisOptions().window)},
            {"repeats", "For robustness: trees to regrow.", "N", QString::number(AnalysisOptions().repeats)},
            {"active-only", "For annotations: only bases that are active in the cell type."},
            {"outside-exons", "For elements: leave out known exons."}};
}

AnalysisOptions analysisOptionsOf(const Invocation& call)
{
    return {call.has("model") ? std::optional(call.model()) : std::nullopt,
            call.text("cell-type"),
            call.list("cell-types"),
            call.has("features") ? std::optional(call.list("features")) : std::nullopt,
            call.paths("file"),
            call.texts("locus"),
            call.paths("signal"),
            call.has("cut-off") ? std::optional(call.number("cut-off", 0, 1)) : std::nullopt,
            int(call.number("window", 1, 1e7)),
            int(call.number("repeats", 1, 1000)),
            call.has("active-only"),
            call.has("outside-exons")};
}

}
