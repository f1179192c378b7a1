#include "views/analysis/AnalysisView.h"

#include "views/analysis/OptionsBar.h"
#include "views/common/JobBar.h"
#include "views/common/ResultTable.h"
#include "views/common/Widgets.h"
#include "views/export/ProjectFigures.h"

#include <QDropEvent>
#include <QScrollArea>
#include <QSplitter>

namespace fitcanyon {

AnalysisView::AnalysisView(Document* document, const Analysis& analysis, bool isCompact)
    : DocumentView(document),
      m_analysis(analysis),
      m_isCompact(isCompact),
      m_options(new OptionsBar(document, analysis, this)),
      m_run(actionButton(isCompact ? "Find" : "Run again", this, [this] { run(); })),
      m_summary(headingLabel({})),
      m_follow(new QPushButton),
      m_plots(columnOf({})),
      m_plotPane(scrolling(widgetOf(m_plots))),
      m_table(new ResultTable(document))
{
    setObjectName("analysis:" + analysis.name);
    setAcceptDrops(analysis.parameters & Analysis::Files);
    m_run->setObjectName("run");
    m_summary->setObjectName("summary");
    m_follow->hide();
    auto* panes = new QSplitter(Qt::Vertical);
    panes->addWidget(m_plotPane);
    panes->addWidget(m_table);
    panes->setStretchFactor(0, 1);
    panes->setSizes({400, 200});
    QLabel* explanation = plainLabel(analysis.explanation);
    setLayout(columnOf({explanation, m_options, rowOf({m_summary, new JobBar(&m_job), m_follow, m_run}, 0), panes}, 3));
    layout()->setContentsMargins(6, 4, 4, 4);
    explanation->setVisible(!isCompact);

    connect(m_options, &OptionsBar::changed, this, [this] { m_isCompact ? void() : run(); });
    connect(&m_job, &Job::failed, m_summary, &QLabel::setText);
    connect(&m_job, &Job::cancelled, this, [this] { m_summary->setText("Cancelled."); });
    connect(m_table, &ResultTable::rowChosen, this, [this](size_t row) {
        if (row < m_places.size() && !m_places[row].isEmpty())
            emit this->document().locusRequested(
                m_places[row].length() == 1
                    ? m_places[row]
                    : m_places[row].around(m_places[row].length() + m_places[row].length() / 2));
        else if (row < m_links.size())
            follow(m_links[row]);
    });
    connect(m_follow, &QPushButton::clicked, this, [document] {
        document->link().cellType.isEmpty() ? emit document->treeRequested() : emit document->locusRequested({});
    });
    // A hidden view runs again only when it is shown, and until then must not offer an earlier fit's figures for
    // export.
    for (const auto signal : {&Document::dataChanged, &Document::treeChanged, &Document::canyonChanged}) {
        connect(document, signal, this, [this] {
            m_job.cancel();
            m_figures.clear();
        });
    }
    refreshOn(&Document::dataChanged, &Document::treeChanged, &Document::canyonChanged);
}

void AnalysisView::follow(const Link& link)
{
    document().setLink(link);
    m_follow->setText(link.cellType.isEmpty() ? "Show in the tree" : "Show its tracks");
    m_follow->setVisible(link.nodePath || !link.features.isEmpty() || !link.cellType.isEmpty());
}

void AnalysisView::refresh()
{
    m_options->refresh();
    if (!m_isCompact)
        return run();
    m_job.cancel();
    showResult({m_analysis.explanation});
}

void AnalysisView::run()
{
    const AnalysisOptions& options = m_options->options();
    const QString lacking = m_analysis.lacks(document().workspace());
    const bool awaitsInput = m_analysis.requiresInput && options.files.isEmpty() && options.loci.isEmpty();
    m_job.cancel();
    showResult({!lacking.isEmpty() ? lacking : awaitsInput ? "Give it something to work on, above." : "Working…"});
    if (lacking.isEmpty() && !awaitsInput) {
        m_job.start([&analysis = m_analysis, workspace = document().workspace(), options](
                        const JobContext& job) { return runAnalysis(analysis, workspace, options, job.progress); },
                    [this](const AnalysisResult& result) { showResult(result); });
    }
}

void AnalysisView::showResult(const AnalysisResult& result)
{
    m_summary->setText(result.summary);
    m_follow->hide();
    m_figures = figuresOf(result);
    while (const std::unique_ptr<QLayoutItem> item{m_plots->takeAt(0)})
        delete item->widget();
    for (const auto& figure : m_figures) {
        auto* widget = new FigureWidget;
        widget->setFigure(figure);
        connect(widget, &FigureWidget::linkClicked, this, &AnalysisView::follow);
        m_plots->addWidget(widget);
    }
    m_plotPane->setVisible(!m_figures.empty());
    m_places = result.places;
    m_links = result.links;
    m_table->setTable(LazyTable::of(result.table, result.places));
    if (!result.nodeNotes.empty()) {
        document().setNodeNotes(result.nodeNotes);
        follow({.nodePath = QString(), .isPathOnly = true});
    }
}

void AnalysisView::addFiles(const QStringList& paths)
{
    m_options->addFiles(paths);
}

void AnalysisView::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!droppedFiles(*event).isEmpty());
}

void AnalysisView::dropEvent(QDropEvent* event)
{
    addFiles(droppedFiles(*event));
}

}
