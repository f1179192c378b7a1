#include "app/commands/Command.h"

#include "model/genome/Locus.h"
#include "views/export/Report.h"
#include "views/locus/LocusSession.h"

#include <QFileInfo>

namespace fitcanyon {
namespace {

LocusSources locusSourcesOf(const Workspace& workspace, const Progress& progress)
{
    return {workspace, loadOverlays(workspace.project, *workspace.data, progress),
            workspace.has(ScoreModel::FitCons) ? workspace.scores(ScoreModel::FitCons, {}, progress) : ScoreFunction()};
}

LocusState locusStateOf(const Invocation& call, const Workspace& workspace)
{
    LocusState state = savedLocusState(workspace.project);
    if (call.has("cell-type"))
        state.cellType = workspace.data->cellTypes[workspace.data->cellTypeIndex(call.text("cell-type"))].name;
    return state;
}

Figures trackFigures(const Invocation& call, const Workspace& workspace)
{
    const LocusSources sources = locusSourcesOf(workspace, call.progress());
    const LocusState state = locusStateOf(call, workspace);
    const Genome& genome = workspace.data->genome;
    Figures figures;
    for (const QString& locus : call.texts("locus")) {
        const Region region = findLocus(locus, *workspace.data, sources.overlays);
        const bool isNamed = !parseCoordinates(locus, genome);
        const Region shown = region.length() < 30 ? region.around(60)
            : isNamed                             ? region.around(region.length() + region.length() / 5)
                                                  : region;
        figures.push_back(std::make_shared<LocusFigure>(
            sources, state, shown.clippedTo(genome.whole(region.chromosome)), isNamed ? locus : QString()));
    }
    if (figures.empty())
        figures.push_back(std::make_shared<LocusFigure>(
            sources, state, parseCoordinates(state.locus, genome).value_or(firstLocus(workspace))));
    return figures;
}

void runFigure(const Invocation& call)
{
    call.required("o");
    call.required(call.has("loci") ? "loci" : "view");
    PageSettings settings{call.number("width", 40, 1000), call.number("font-size", 4, 24),
                          int(call.number("dpi", 72, 1200)), int(call.number("columns", 1, 4))};
    const AnalysisOptions options = analysisOptionsOf(call);
    const Workspace workspace = call.open();
    const QString output = call.output(workspace.project, options.files + options.signalFiles + call.paths("loci"));
    settings.simulated = workspace.project.simulated;
    call.warnIfStale(workspace);
    if (call.has("loci")) {
        const QFileInfo name(output);
        const QString folder = name.path() + '/' + name.completeBaseName();
        const size_t count =
            exportLoci(folder, name.suffix(), call.path("loci"), locusSourcesOf(workspace, call.progress()),
                       locusStateOf(call, workspace), settings, call.progress());
        return call.note("Wrote " + countOf(double(count), "figure") + " to " + folder);
    }

    Figures figures;
    for (const QString& view : call.list("view")) {
        if (view != "tree" && view != "tracks" && std::ranges::count(allAnalyses(), view, &Analysis::name) == 0)
            throw Error(
                "--view should be tree, tracks, or one of the analyses that \"fitcanyon analyse --help\" lists, not "
                + inQuotes(view) + ".");
        const AnalysisResult result = view == "tree" || view == "tracks"
            ? AnalysisResult()
            : runAnalysis(analysisNamed(view), workspace, options, call.progress());
        const Figures own = view == "tree" ? Figures{treeFigureOf(workspace)}
            : view == "tracks"             ? trackFigures(call, workspace)
                                           : figuresOf(result);
        if (own.empty())
            throw Error(inQuotes(view) + " has no figure here. " + result.summary);
        figures.insert(figures.end(), own.begin(), own.end());
    }
    exportFigures(output, figures, settings, call.progress());
}

void runReport(const Invocation& call)
{
    call.required("o");
    const Workspace workspace = call.open();
    Report report(locusSourcesOf(workspace, call.progress()), savedLocusState(workspace.project), call.progress());
    report.recordFigures();
    report.save(call.path("o"), call.progress());
}

}

Command figureCommand()
{
    const PageSettings usual;
    const QList<QCommandLineOption> options{
        {"view", "tree, tracks, or an analysis such as information or synergy. Several give lettered panels.", "A,B"},
        {{"o", "output"}, "FILE.pdf, FILE.svg or FILE.png; or FILE.tsv for the numbers.", "FILE"},
        {"loci", "One figure of the tracks for each row. With -o NAME.pdf, they go in a new folder NAME.", "BED"},
        {"width", "In mm.", "MM", QString::number(usual.widthMm)},
        {"font-size", "In points.", "PT", QString::number(usual.fontPoints)},
        {"dpi", "For PNG.", "N", QString::number(usual.dpi)},
        {"columns", "Panels in a row.", "N", "1"}};
    return {"figure", "Draws a view as PDF, SVG or PNG.", {"PROJECT"}, options + analysisOptionList(), runFigure, {},
            true};
}

Command reportCommand()
{
    return {"report",    "Writes the figures, tables and a methods paragraph as one PDF or HTML file.",
            {"PROJECT"}, {{{"o", "output"}, "FILE.pdf or FILE.html.", "FILE"}},
            runReport,   {},
            true};
}

}
