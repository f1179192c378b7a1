#include "app/commands/Command.h"

#include "model/analysis/Parameters.h"
#include "model/genome/Locus.h"
#include "views/export/PageOptions.h"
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

/// Each option must be one that at least one of the views takes.
void checkViews(const Invocation& call)
{
    const QStringList views = call.list("view");
    if (call.has("loci")) {
        if (!views.isEmpty() && views != QStringList{"tracks"})
            throw Error("--loci draws the tracks, so --view can only be tracks.");
        return call.refuseOthers(analysisOptionList(), {"cell-type"}, "A figure of --loci");
    }
    if (views.isEmpty())
        throw Error("Expected --view.");
    QStringList taken;
    for (const QString& view : views) {
        if (view == "tracks")
            taken << "locus" << "cell-type";
        else if (std::ranges::count(allAnalyses(), view, &Analysis::name) > 0)
            taken << optionNamesOf(analysisNamed(view));
        else if (view != "tree")
            throw Error(
                "--view should be tree, tracks, or one of the analyses that \"fitcanyon analyse --help\" lists, not "
                + inQuotes(view) + ".");
    }
    taken.removeDuplicates();
    call.refuseOthers(analysisOptionList(), taken, "The view " + inQuotes(views.join(',')));
}

void checkPageOptions(const Invocation& call)
{
    const QString ending = QFileInfo(call.required("o")).suffix().toLower();
    if (ending != "png")
        call.refuseOthers({commandLineOption(dpiOption)}, {}, "An output other than PNG");
    if (ending == "tsv")
        call.refuseOthers(
            {commandLineOption(pageWidthOption), commandLineOption(fontSizeOption), commandLineOption(columnsOption)},
            {}, "A table of numbers");
}

Figures figuresOfView(const QString& view, const Invocation& call, const Workspace& workspace)
{
    if (view == "tree")
        return {treeFigureOf(workspace)};
    if (view == "tracks")
        return trackFigures(call, workspace);
    const AnalysisResult result = runAnalysis(analysisNamed(view), workspace, analysisOptionsOf(call), call.progress());
    if (result.plots.empty())
        throw Error(inQuotes(view) + " has no figure here. " + result.summary);
    return figuresOf(result);
}

void runFigure(const Invocation& call)
{
    checkPageOptions(call);
    checkViews(call);
    PageSettings settings{call.number(pageWidthOption), call.number(fontSizeOption), int(call.number(dpiOption)),
                          int(call.number(columnsOption))};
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
        const Figures own = figuresOfView(view, call, workspace);
        figures.insert(figures.end(), own.begin(), own.end());
    }
    exportFigures(output, figures, settings, call.progress());
}

void runReport(const Invocation& call)
{
    call.required("o");
    const Workspace workspace = call.open();
    const QString output = call.output(workspace.project);
    Report report(locusSourcesOf(workspace, call.progress()), savedLocusState(workspace.project), call.progress());
    report.recordFigures();
    report.save(output, call.progress());
}

}

Command figureCommand()
{
    const QList<QCommandLineOption> options{
        {"view", "tree, tracks, or an analysis such as information or synergy. Several give lettered panels.", "A,B"},
        {{"o", "output"}, "FILE.pdf, FILE.svg or FILE.png; or FILE.tsv for the numbers.", "FILE"},
        {"loci", "One figure of the tracks for each row. With -o NAME.pdf, they go in a new folder NAME.", "BED"},
        commandLineOption(pageWidthOption),
        commandLineOption(fontSizeOption),
        commandLineOption(dpiOption),
        commandLineOption(columnsOption)};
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
