#include "views/export/Report.h"

#include "model/canyon/CanyonMethods.h"
#include "model/core/OutputFile.h"
#include "model/export/TreeMethods.h"
#include "model/genome/Locus.h"
#include "model/project/ProjectFile.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QTextDocument>

namespace fitcanyon {
namespace {

QString paragraph(const QString& text, const QString& tag = "p")
{
    return '<' + tag + '>' + text.toHtmlEscaped() + "</" + tag + ">\n";
}

/// Wide tables keep their first columns; the figure beside them shows the rest.
QString tableAsHtml(const Table& table, size_t firstRow, size_t rows)
{
    constexpr qsizetype mostColumns = 8;
    QString html = "<table cellspacing='0' cellpadding='3' width='100%'><tr bgcolor='#e8ebef'>";
    for (const QString& column : table.columns.mid(0, mostColumns))
        html += "<th align='left'>" + column.toHtmlEscaped() + "</th>";
    for (size_t row = firstRow; row < std::min(table.rows.size(), firstRow + rows); ++row) {
        html += row % 2 ? "</tr>\n<tr bgcolor='#f6f7f9'>" : "</tr>\n<tr>";
        for (const QVariant& cell : table.rows[row].mid(0, mostColumns))
            html += "<td>"
                + (cell.typeId() == QMetaType::QString ? cell.toString() : formatNumber(cell.toDouble()))
                      .toHtmlEscaped()
                + "</td>";
    }
    return html + "</tr></table>\n";
}

QString fileNames(const QStringList& paths)
{
    QStringList names;
    for (const QString& path : paths)
        names << QFileInfo(path).fileName();
    return listSome(names, 3);
}

/// A row for each feature rather than for each file, of which a project may have a thousand.
Table tableOfInputs(const Workspace& workspace)
{
    const Project& project = workspace.project;
    Table table{{"Input", "Cell types", "Files"}, {}};
    for (const Feature& feature : workspace.data->features) {
        QStringList paths;
        for (const Input& input : project.inputs) {
            if (input.feature == feature.name)
                paths << input.path;
        }
        const auto assayed =
            std::ranges::count_if(feature.sources, [](const Feature::Source& one) { return one.track != nullptr; });
        table.rows.push_back({feature.name, feature.perCellType ? formatCount(double(assayed)) : "shared",
                              paths.isEmpty() ? "derived from the files below" : fileNames(paths)});
    }
    const AlignmentInputs& alignments = project.alignments;
    for (auto [name, paths] : std::vector<std::pair<QString, QStringList>>{{"Feature database", {project.covdef}},
                                                                           {"Genes", project.genes},
                                                                           {"Sequence", project.sequences},
                                                                           {"Alignments",
                                                                            alignments.summaries.isEmpty()
                                                                                ? alignments.vcfs + alignments.mafs
                                                                                : QStringList{alignments.summaries}}}) {
        paths.removeAll(QString());
        if (!paths.isEmpty())
            table.rows.push_back({name, "", fileNames(paths)});
    }
    return table;
}

/// Lays text and figures down the pages of a PDF, in units of points.
class PdfFlow {
public:
    explicit PdfFlow(QIODevice* device, bool simulated) : m_writer(device), m_simulated(simulated)
    {
        m_writer.setCreator("FitCanyon " FITCANYON_VERSION);
        m_writer.setPageLayout(
            {QPageSize(QPageSize::A4), QPageLayout::Portrait, {13.5, 15, 13.5, 15}, QPageLayout::Millimeter});
        m_painter.begin(&m_writer);
        m_painter.scale(m_writer.resolution() / 72.0, m_writer.resolution() / 72.0);
        m_room = m_writer.pageLayout().paintRect(QPageLayout::Point).size();
        startPage();
    }

    void addHtml(const QString& html, double keepFree = 0)
    {
        const auto text = layOut(html);
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, Qt::black);
        place(text->size().height(), keepFree, [&] { text->documentLayout()->draw(&m_painter, context); });
    }

    /// A table goes on under its header on the next page.
    void addTable(const Table& table, const Progress& progress)
    {
        constexpr size_t fewestRows = 3;
        constexpr size_t mostRowsOnPage = 100;
        for (size_t first = 0; first < table.rows.size();) {
            progress.check();
            // The largest count that fits.
            size_t rows = 0;
            for (size_t beyond = std::min(table.rows.size() - first, mostRowsOnPage) + 1; beyond - rows > 1;) {
                const size_t middle = (rows + beyond) / 2;
                const bool fits = m_top + layOut(tableAsHtml(table, first, middle))->size().height() <= m_room.height();
                (fits ? rows : beyond) = middle;
            }
            if (rows < std::min(table.rows.size() - first, fewestRows) && m_top > noticeHeight) {
                turnPage();
                continue;
            }
            rows = std::max<size_t>(rows, 1);
            addHtml(tableAsHtml(table, first, rows));
            first += rows;
        }
    }

    double heightOf(const Page& page) const
    {
        return std::min(m_room.width() * page.sizeMm().height() / page.sizeMm().width(), m_room.height() - 80);
    }
    void addPage(const Page& page)
    {
        place(heightOf(page), 0,
              [&] { page.paint(m_painter, heightOf(page) * page.sizeMm().width() / page.sizeMm().height()); });
    }

private:
    static constexpr double noticeHeight = 14;

    std::unique_ptr<QTextDocument> layOut(const QString& html) const
    {
        auto text = std::make_unique<QTextDocument>();
        text->setUseDesignMetrics(true);
        text->setDefaultFont(figureFont(false, 8));
        text->setDefaultStyleSheet("h1 { font-size: 15px } h2 { font-size: 11px } td, th { font-size: 7px }");
        text->setHtml(html);
        text->setTextWidth(m_room.width());
        return text;
    }

    void turnPage()
    {
        m_writer.newPage();
        startPage();
    }

    void startPage()
    {
        m_top = m_simulated ? noticeHeight : 0;
        if (m_simulated)
            paintText(m_painter, {4, 0, 0, 10}, Qt::AlignLeft, simulatedNotice, Theme::light().warning,
                      figureFont(true, 8));
    }

    void place(double height, double keepFree, const std::function<void()>& paint)
    {
        if (m_top > noticeHeight && m_top + height + keepFree > m_room.height())
            turnPage();
        m_painter.save();
        m_painter.translate(0, m_top);
        paint();
        m_painter.restore();
        m_top += height + 4;
    }

    QPdfWriter m_writer;
    QPainter m_painter;
    bool m_simulated;
    QSizeF m_room;
    double m_top = 0;
};

}

QString Report::methods(const Workspace& workspace)
{
    const Project& project = workspace.project;
    const Dataset& data = *workspace.data;
    QString text = "Scores were computed with FitCanyon " FITCANYON_VERSION " on "
        + (project.simulated                      ? "a simulated genome"
               : data.genome.assembly().isEmpty() ? "a genome of " + countOf(data.genome.size(), "chromosome")
                                                  : data.genome.assembly())
        + (project.genes.isEmpty() ? QString() : ", with genes from " + fileNames(project.genes)) + ". ";
    if (project.treeFit)
        text += treeMethods(workspace);
    if (project.canyonFit)
        text += canyonMethods(*project.canyonFit);
    return text.trimmed();
}

Report::Report(const LocusSources& sources, const LocusState& state, const Progress& progress)
    : m_workspace(sources.workspace)
{
    m_settings.simulated = m_workspace.project.simulated;
    if (!m_workspace.has(ScoreModel::FitCons) && !m_workspace.has(ScoreModel::Canyon))
        throw Error("Fit FitCons2 or GenoCanyon first.");
    for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
        if (m_workspace.isStale(model, progress))
            m_warnings << "The " + modelName(model)
                    + " fit is out of date: the project's data or settings have changed since.";
    }
    if (m_workspace.has(ScoreModel::FitCons))
        m_sections.push_back({"Decision tree", AnalysisResult(), {treeFigureOf(m_workspace)}});
    const QStringList names{"information", "synergy",     "classes",         "entropy",
                            "parameters",  "convergence", "functional-share"};
    for (qsizetype i = 0; i < names.size(); ++i) {
        const bool isOutOfReach = names[i] == "functional-share" && !m_workspace.scoresEverywhere(ScoreModel::Canyon);
        if (const Analysis& analysis = analysisNamed(names[i]); analysis.lacks(m_workspace).isEmpty() && !isOutOfReach)
            m_sections.push_back(
                {analysis.title,
                 runAnalysis(analysis, m_workspace, {},
                             progress.part(double(i) / double(names.size()), double(i + 1) / double(names.size())))});
    }
    addLabelledVariants(sources.overlays, progress.silent());
    const Region locus = parseCoordinates(state.locus, m_workspace.data->genome).value_or(firstLocus(m_workspace));
    m_sections.push_back({"Locus", AnalysisResult(), {std::make_shared<LocusFigure>(sources, state, locus)}});
    for (const Bookmark& bookmark : m_workspace.project.bookmarks) {
        Region place;
        try {
            place = findLocus(bookmark.locus, *m_workspace.data, sources.overlays);
        } catch (const Error&) {
            m_warnings << "A bookmark is left out, since the project no longer has its locus.";
            continue;
        }
        const Figures figures{std::make_shared<LocusFigure>(sources, state, place)};
        m_sections.push_back({"Bookmark", AnalysisResult{bookmark.note}, figures});
    }
    m_warnings.removeDuplicates();

    m_sections.push_back({"Inputs", AnalysisResult{{}, {}, tableOfInputs(m_workspace)}});
}

void Report::addLabelledVariants(const Overlays& overlays, const Progress& progress)
{
    const Analysis& roc = analysisNamed("roc");
    for (const auto& overlay : overlays) {
        const auto has = [&](Significance kind) { return std::ranges::count(overlay->items.significance, kind) > 0; };
        if (!has(Significance::Pathogenic) || !has(Significance::Benign))
            continue;
        AnalysisResult& result = m_sections.emplace_back(Section{roc.title + ": " + overlay->name, {}}).result;
        try {
            result = runAnalysis(roc, m_workspace, {.files = {overlay->path}}, progress);
            // The first figure has all the areas; their curves would fill pages.
            result.plots.resize(1);
        } catch (const Error& error) {
            result.summary = error.message();
        }
    }
}

void Report::recordFigures()
{
    for (Section& section : m_sections) {
        for (const auto& figure : figuresOf(section.result))
            section.figures.push_back(recordedForAnyThread({figure}, m_settings).front());
    }
}

QString Report::introduction() const
{
    QString html = paragraph(QFileInfo(m_workspace.project.path).completeBaseName(), "h1");
    for (const QString& warning : m_settings.simulated ? QStringList{simulatedNotice} + m_warnings : m_warnings)
        html += "<p style='color:#b3261e'>" + paragraph(warning, "b") + "</p>";
    return html + paragraph("Methods", "h2") + paragraph(methods(m_workspace));
}

QByteArray Report::html(const Progress& progress) const
{
    QString html = "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'/><title>FitCanyon report</title>"
                   "<style>body { font: 14px sans-serif; max-width: 900px; margin: 2em auto } svg { width: 100%; "
                   "height: auto } td, th { font-size: 12px }</style></head><body>\n"
        + introduction();
    for (const Section& section : m_sections) {
        html += paragraph(section.title, "h2") + paragraph(section.result.summary);
        for (const auto& figure : section.figures) {
            const QByteArray svg = Page({figure}, m_settings, progress.silent()).svg();
            html += svg.mid(svg.indexOf("<svg"));
        }
        if (!section.result.table.rows.empty())
            html += tableAsHtml(section.result.table, 0, section.result.table.rows.size());
    }
    return QString(html + "</body></html>\n").toUtf8();
}

QByteArray Report::pdf(const Progress& progress) const
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    PageSettings settings = m_settings;
    settings.simulated = false; // Every page says so.
    {
        PdfFlow flow(&buffer, m_settings.simulated);
        flow.addHtml(introduction());
        for (const Section& section : m_sections) {
            std::vector<Page> pages;
            for (const auto& figure : section.figures)
                pages.emplace_back(Figures{figure}, settings, progress.silent());
            flow.addHtml(paragraph(section.title, "h2") + paragraph(section.result.summary),
                         pages.empty() ? 300 : flow.heightOf(pages.front()));
            for (const Page& page : pages)
                flow.addPage(page);
            flow.addTable(section.result.table, progress);
        }
    }
    return buffer.data();
}

void Report::save(const QString& path, const Progress& progress) const
{
    const QString ending = QFileInfo(path).suffix().toLower();
    if (ending != "pdf" && ending != "html")
        throw Error(path, "a report's name should end in .pdf or .html");
    refuseToOverwriteInput(m_workspace.project, path);
    const QByteArray bytes = ending == "pdf" ? pdf(progress) : html(progress);
    progress.check();
    writeFile(path, bytes);
}

}
