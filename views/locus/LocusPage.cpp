#include "views/locus/LocusPage.h"

#include "model/explore/ItemScores.h"
#include "model/tree/Rules.h"
#include "views/common/JobBar.h"
#include "views/common/Widgets.h"
#include "views/locus/LocusBox.h"
#include "views/locus/LocusCanvas.h"
#include "views/locus/SidePanels.h"
#include "views/locus/WhyPanel.h"

#include <QComboBox>
#include <QShortcut>
#include <QSplitter>
#include <QTabWidget>
#include <QToolButton>

namespace fitcanyon {
namespace {

enum SidePanel { WhyTab, RangeTab, TracksTab, BookmarksTab };

QToolButton* toolButton(const QString& text, const QString& tooltip, QObject* context,
                        const std::function<void()>& action)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(tooltip);
    button->setAccessibleName(tooltip);
    button->setMinimumWidth(28);
    QObject::connect(button, &QToolButton::clicked, context, action);
    return button;
}

}

LocusPage::LocusPage(Document* document)
    : DocumentView(document),
      m_session(new LocusSession(document, this)),
      m_canvas(new LocusCanvas(m_session)),
      m_box(new LocusBox(m_session)),
      m_cellType(new QComboBox),
      m_rowOrder(new QComboBox),
      m_message(plainLabel()),
      m_nodeName(plainLabel()),
      m_panels(new QTabWidget),
      m_tables(makeTablePanel(m_session))
{
    m_message->setObjectName("locusMessage");
    m_message->hide();
    m_panels->addTab(new WhyPanel(m_session), "Why?");
    m_panels->addTab(makeRangePanel(m_session), "Range");
    m_panels->addTab(makeTrackPanel(m_session), "Tracks");
    m_panels->addTab(makeBookmarkPanel(m_session), "Bookmarks");
    m_nodeBar = widgetOf(
        rowOf({m_nodeName, new JobBar(&m_search), actionButton("Previous", this, [this] { findNodeBases(false); }),
               actionButton("Next", this, [this] { findNodeBases(true); }),
               actionButton("Clear", this, [document] { document->setLink({}); })},
              0));

    auto* above = new QSplitter;
    above->addWidget(m_canvas);
    above->addWidget(m_panels);
    above->setStretchFactor(0, 1);
    above->setSizes({1000, 300});
    auto* panes = new QSplitter(Qt::Vertical);
    panes->addWidget(above);
    panes->addWidget(m_tables);
    panes->setStretchFactor(0, 1);
    panes->setSizes({400, 260});
    m_tables->hide();
    setLayout(columnOf({makeToolBar(), m_message, m_nodeBar, panes}, 3));
    layout()->setContentsMargins(6, 6, 6, 6);
    setFocusProxy(m_canvas);

    connect(m_box, &LocusBox::problem, this, [this](const QString& message) {
        m_message->setText(message);
        m_message->setStyleSheet("color: " + Theme::current().warning.name());
        m_message->setVisible(!message.isEmpty());
    });
    connect(m_box, &LocusBox::arrived, m_canvas, qOverload<>(&QWidget::setFocus));
    connect(m_session, &LocusSession::viewChanged, m_message, &QWidget::hide);
    connect(m_session, &LocusSession::pickChanged, this, [this] { m_panels->setCurrentIndex(WhyTab); });
    connect(m_session, &LocusSession::selectionChanged, this,
            [this] { m_session->selection() ? m_panels->setCurrentIndex(RangeTab) : void(); });
    connect(m_session, &LocusSession::tracksChanged, this, &LocusPage::showTracksState);
    connect(&m_search, &Job::failed, document, &Document::failed);
    connect(document, &Document::linkChanged, this, [this] {
        if (const QString& cellType = this->document().link().cellType; !cellType.isEmpty())
            m_session->changeState([&](LocusState& state) { state.cellType = cellType; });
        if (this->document().link().litNode() != m_session->scene().sources.litNode)
            invalidate();
    });
    const auto shortcut = [this](const QKeySequence& keys, const std::function<void()>& action) {
        connect(new QShortcut(keys, this), &QShortcut::activated, this, action);
    };
    shortcut(Qt::ALT | Qt::Key_Left, [this] { m_session->go(true); });
    shortcut(Qt::ALT | Qt::Key_Right, [this] { m_session->go(false); });
    shortcut(Qt::Key_F3, [this] { findNodeBases(true); });
    shortcut(Qt::SHIFT | Qt::Key_F3, [this] { findNodeBases(false); });
    shortcut(Qt::CTRL | Qt::Key_D, [this] {
        addBookmark(*m_session);
        m_panels->setCurrentIndex(BookmarksTab);
    });
    refreshOn(&Document::dataChanged, &Document::treeChanged, &Document::canyonChanged, &Document::overlaysChanged,
              &Document::integratedChanged);
}

QLayout* LocusPage::makeToolBar()
{
    QToolButton* back = toolButton("←", "Back (Alt+Left)", this, [this] { m_session->go(true); });
    QToolButton* forward = toolButton("→", "Forward (Alt+Right)", this, [this] { m_session->go(false); });
    connect(m_session, &LocusSession::viewChanged, this, [=, this] {
        back->setEnabled(m_session->canGo(true));
        forward->setEnabled(m_session->canGo(false));
    });
    const auto zoomBy = [this](double factor) {
        return [this, factor] {
            m_session->isReady() ? m_session->zoom(factor, (m_session->view().start + m_session->view().end) / 2)
                                 : void();
        };
    };
    m_cellType->setObjectName("cellType");
    m_cellType->setAccessibleName("Cell type");
    m_cellType->setToolTip("The cell type whose scores, classes and features are shown in full.");
    m_cellType->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_cellType->setMinimumContentsLength(18);
    m_cellType->setMaxVisibleItems(25);
    connect(m_cellType, &QComboBox::activated, this, [this] {
        m_session->changeState([&](LocusState& state) { state.cellType = m_cellType->currentData().toString(); });
    });
    m_rowOrder->setObjectName("rowOrder");
    m_rowOrder->setAccessibleName("Order of rows");
    m_rowOrder->addItems({"Rows by tissue", "Rows by clustering", "Rows by score here"});
    connect(m_rowOrder, &QComboBox::activated, this, [this](int index) { m_session->orderRows(RowOrder(index)); });

    const auto toggle = [this](const QString& text, QWidget* pane, bool shown) {
        QToolButton* button = toolButton(text, "Show or hide the " + text.toLower(), this, [] {});
        button->setObjectName("toggle" + text);
        button->setCheckable(true);
        button->setChecked(shown);
        connect(button, &QToolButton::toggled, pane, &QWidget::setVisible);
        return button;
    };
    return rowOf({back, forward, m_box, toolButton("−", "Zoom out (-)", this, zoomBy(0.5)),
                  toolButton("+", "Zoom in (+)", this, zoomBy(2)), m_cellType, m_rowOrder,
                  new JobBar(&m_session->orderingJob()), Stretch(), toggle("Tables", m_tables, false),
                  toggle("Panels", m_panels, true)});
}

void LocusPage::refresh()
{
    m_session->update();
    // A variant's ID can be looked up only once the overlays are there.
    if (!m_wantedLocus.isEmpty() && m_session->isReady()
        && (m_box->goTo(m_wantedLocus) || document().overlays().size() == project().overlays.size()))
        m_wantedLocus.clear();
}

void LocusPage::showTracksState()
{
    m_cellType->clear();
    m_rowOrder->setCurrentIndex(int(m_session->state().rowOrder));
    const auto& path = m_session->scene().sources.litNode;
    const Tree tree = path && m_session->workspace().project.treeFit ? m_session->workspace().tree() : Tree();
    const int node = path && !tree.nodes.empty() ? tree.find(*path) : -1;
    m_nodeBar->setVisible(node >= 0);
    m_nodeName->setText(node >= 0 ? "Picked in the tree: " + nodeDescription(tree, node) : QString());
    if (m_session->isReady()) {
        for (const CellType& cellType : m_session->workspace().data->cellTypes)
            m_cellType->addItem(cellType.title(), cellType.name);
        m_cellType->setCurrentIndex(focusedCellType(m_session->workspace(), m_session->state()));
    }
    m_cellType->setVisible(m_cellType->count() > 0);
    m_rowOrder->setVisible(
        std::ranges::any_of(m_session->scene().tracks, [](const auto& track) { return track->isHeatmap; }));
}

void LocusPage::focusLocusBox()
{
    m_box->setFocus(Qt::ShortcutFocusReason);
    m_box->selectAll();
}

void LocusPage::goTo(const QString& locus)
{
    m_wantedLocus = locus;
    invalidate();
}

void LocusPage::goTo(const Region& region)
{
    refreshIfInvalid();
    m_session->goTo(region);
}

void LocusPage::findNodeBases(bool forwards)
{
    refreshIfInvalid();
    const auto& path = m_session->scene().sources.litNode;
    if (!path || !m_session->isReady() || !m_session->workspace().has(ScoreModel::FitCons))
        return;
    const Region view = m_session->view().region();
    const Region from = m_lastFound && m_lastFound->overlaps(view) ? *m_lastFound : view.around(0);
    m_search.start(
        [workspace = m_session->workspace(),
         cellType = std::max(focusedCellType(m_session->workspace(), m_session->state()), 0), path = *path, from,
         forwards](const JobContext& job) {
            return fitcanyon::findNodeBases(*workspace.fitConsScorer(), cellType, path, from, forwards, job.progress);
        },
        [this](const std::optional<Region>& found) {
            m_lastFound = found;
            if (!found)
                return m_nodeName->setText("This cell type has no other bases of that class.");
            m_session->goTo(found->around(std::max(3 * found->length(), 200)));
        });
}

Figures LocusPage::figures() const
{
    if (!m_session->isReady())
        return {};
    return {std::make_shared<LocusFigure>(m_session->scene().sources, m_session->state(), m_session->view().region())};
}

}
