#include "app/commands/Command.h"

#include "model/analysis/Parameters.h"
#include "model/core/OutputFile.h"

namespace fitcanyon {
namespace {

void runAnalyse(const Invocation& call)
{
    const Analysis& analysis = analysisNamed(call.argument(1));
    call.refuseOthers(analysisOptionList(), optionNamesOf(analysis), "The analysis " + inQuotes(analysis.name));
    if (!(analysis.parameters & Analysis::Files) && !call.argumentsFrom(2).isEmpty())
        throw Error("The analysis " + inQuotes(analysis.name) + " takes no file, but was given "
                    + inQuotes(call.argument(2)) + ".");
    AnalysisOptions options = analysisOptionsOf(call);
    options.files += call.argumentsFrom(2);
    const Workspace workspace = call.open();
    const QString output = call.output(workspace.project, options.files + options.signalFiles);
    call.warnIfStale(workspace);
    const AnalysisResult result = runAnalysis(analysis, workspace, options, call.progress());
    if (!call.has("json"))
        call.note(result.summary);
    if (!output.isEmpty())
        writeFile(output, toTsv(result.table, workspace.project.simulated));
    if (output.isEmpty() || call.has("json"))
        call.printResult(workspace.project, analysisAsJson(result), toTsv(result.table, false));
}

}

Command analyseCommand()
{
    QString details = "Analyses:\n";
    for (const Analysis& analysis : allAnalyses())
        details +=
            "  " + analysis.name.leftJustified(18) + analysis.title + describeOptions(optionNamesOf(analysis)) + '\n';
    return {"analyse",
            "Runs one of the analyses, and prints its table.",
            {"PROJECT", "ANALYSIS", "[FILE]..."},
            analysisOptionList() << jsonOption
                                 << QCommandLineOption({"o", "output"}, "Write the table to this file.", "FILE.tsv"),
            runAnalyse,
            details};
}

}
