#include "app/commands/Command.h"

#include "model/export/DataExports.h"

namespace fitcanyon {
namespace {

const QList<QCommandLineOption> exportOptions{
    {"model", "fitcons or canyon.", "MODEL"},
    {"cell-type", "Without it, the integrated or the pooled score.", "NAME"},
    {"locus", "A position, gene or named locus. Without it, the whole genome.", "LOCUS"},
    {"vcf", "The variants to annotate.", "FILE"}};

/// Those of one kind, for the command that is short for it.
QList<QCommandLineOption> optionsOfExport(const QString& name, const QString& outputHelp)
{
    QList<QCommandLineOption> options = exportOptions;
    options.removeIf([&](const QCommandLineOption& option) {
        return option.names().front() == "vcf" || !dataExportNamed(name).options.contains(option.names().front());
    });
    return options << QCommandLineOption({"o", "output"}, outputHelp, "FILE");
}

void writeExport(const Invocation& call, const DataExport& kind, const QString& variants = {})
{
    ExportRequest request;
    const bool hasModel = kind.options.contains("model");
    if (hasModel)
        request.model = call.model();
    request.workspace = call.open();
    request.path = call.outputPath();
    request.variants = variants;
    if (kind.options.contains("cell-type"))
        request.cellType = call.text("cell-type");
    if (kind.options.contains("locus") && call.has("locus"))
        request.locus = request.workspace.data->findLocus(call.text("locus"));
    call.warnIfStale(request.workspace, hasModel ? std::optional(request.model) : std::nullopt);
    for (const QString& remark : kind.run(request, call.progress()))
        call.note(remark);
}

void runExport(const Invocation& call)
{
    const DataExport& kind = dataExportNamed(call.argument(1));
    call.refuseOthers(exportOptions, kind.options, "The export " + inQuotes(kind.name));
    call.required("o");
    writeExport(call, kind, kind.options.contains("vcf") ? call.required("vcf") : QString());
}

}

Command exportCommand()
{
    QString kinds = "WHAT:\n";
    for (const DataExport& kind : dataExports())
        kinds += "  " + kind.name.leftJustified(12) + kind.title + describeOptions(kind.options) + '\n';
    return {"export",
            "Writes results for other tools.",
            {"PROJECT", "WHAT"},
            QList{QCommandLineOption({"o", "output"}, "The file, or the new folder.", "PATH")} + exportOptions,
            runExport,
            kinds};
}

Command scoresCommand()
{
    return {"scores",
            "Gives a fitted model's score of each base, as bedGraph or bigWig.",
            {"PROJECT"},
            optionsOfExport("scores", "Write FILE.bw, FILE.bedGraph or FILE.bedGraph.gz."),
            [](const Invocation& call) { writeExport(call, dataExportNamed("scores")); }};
}

Command annotateCommand()
{
    return {"annotate",
            "Adds the fitted models' scores to a VCF.",
            {"PROJECT", "VCF"},
            optionsOfExport("annotated", "FILE.vcf, FILE.vcf.gz or FILE.tsv."),
            [](const Invocation& call) {
                call.required("o");
                writeExport(call, dataExportNamed("annotated"), call.argument(1));
            }};
}

}
