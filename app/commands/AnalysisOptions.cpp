#include "app/commands/Command.h"

#include "model/analysis/Parameters.h"

namespace fitcanyon {

QList<QCommandLineOption> analysisOptionList()
{
    QList<QCommandLineOption> options;
    for (const AnalysisParameter& parameter : analysisParameters())
        options << QCommandLineOption(parameter.option, parameter.help, parameter.valueName);
    return options;
}

AnalysisOptions analysisOptionsOf(const Invocation& call)
{
    AnalysisOptions options;
    if (call.has("model"))
        options.model = call.model();
    options.cellType = call.text("cell-type");
    options.cellTypes = call.list("cell-types");
    if (call.has("features"))
        options.features = call.list("features");
    options.files = call.paths("file");
    options.loci = call.texts("locus");
    options.signalFiles = call.paths("signal");
    if (call.has(cutOffOption.name))
        options.cutOff = call.number(cutOffOption);
    options.window = int(call.number(hitWindowOption));
    options.repeats = int(call.number(repeatsOption));
    options.activeOnly = call.has("active-only");
    options.outsideExons = call.has("outside-exons");
    return options;
}

}
