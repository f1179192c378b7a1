#include "app/ProjectView.h"

#include "model/export/ModelFile.h"
#include "views/analysis/AnalysesPage.h"
#include "views/canyon/CanyonPage.h"
#include "views/common/Widgets.h"
#include "views/export/DataDialog.h"
#include "views/export/FigureDialog.h"
#include "views/locus/LocusPage.h"
#include "views/setup/SetupPage.h"
#include "views/tree/TreePage.h"

namespace fitcanyon {

ProjectView::ProjectView(const Project& project, QWidget* parent)
    : QWidget(parent),
      m_document(project),
      m_tabs(new QTabWidget),
      m_locus(new LocusPage(&m_document)),
      m_analyses(new AnalysesPage(&m_document))
{
    m_tabs->setObjectName("tabs");
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(new SetupPage(&m_document), "Data");
    m_tabs->addTab(new TreePage(&m_document), "FitCons2");
    m_tabs->addTab(new CanyonPage(&m_document), "GenoCanyon");
    m_tabs->addTab(m_locus, "Locus");
    m_tabs->addTab(m_analyses, "Analyses");
    QLabel* banner = captionLabel({});
    banner->setObjectName("banner");
    banner->setStyleSheet("background: #B3261E; color: white; font-weight: bold; padding: 3px 10px");
    m_tabs->setCornerWidget(banner);
    setLayout(columnOf({m_tabs}));

    const auto showBanner = [this, banner] {
        QStringList words = m_document.project().simulated ? QStringList{simulatedNotice} : QStringList();
        for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
            if (m_document.isStale(model) && m_document.workspace().has(model))
                words << modelName(model) + " is out of date";
        }
        banner->setText(words.join("  ·  "));
        banner->setVisible(!words.isEmpty());
    };
    showBanner();
    connect(&m_document, &Document::changed, this, showBanner);
    connect(&m_document, &Document::failed, this, [this](const QString& message) { showProblem(this, message); });
    connect(&m_applying, &Job::failed, &m_document, &Document::failed);
    connect(&m_document, &Document::dataChanged, this,
            [this] { m_document.readingProblem().isEmpty() ? void() : showTab(DataTab); });
    // A fit that is started from the Data tab is watched on its own.
    connect(&m_document, &Document::treeGrowing, this, [this] { currentTab() == DataTab ? showTab(TreeTab) : void(); });
    connect(&m_document, &Document::emRound, this, [this] { currentTab() == DataTab ? showTab(CanyonTab) : void(); });
    connect(&m_document, &Document::treeRequested, this, [this] { showTab(TreeTab); });
    connect(&m_document, &Document::locusRequested, this, [this](const Region& region) {
        showTab(LocusTab);
        m_locus->goTo(region);
    });
    connect(&m_document, &Document::nodeBasesRequested, this, [this] {
        showTab(LocusTab);
        m_locus->findNodeBases(true);
    });
    const Tab usual = project.treeFit ? TreeTab : project.canyonFit ? LocusTab : DataTab;
    m_tabs->setCurrentIndex(project.view["tab"].toInt(usual));
    connect(m_tabs, &QTabWidget::currentChanged, this, [this](int index) { m_document.setViewState("tab", index); });
}

ProjectView::~ProjectView()
{
    // The views must go before the document that they show, and its signals must no longer reach this one.
    m_document.disconnect(this);
    m_tabs->disconnect(this);
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete m_tabs;
}

bool ProjectView::requireData()
{
    m_locus->refreshIfInvalid();
    if (!m_locus->session().isReady())
        showProblem(this, "The project has no data yet.");
    return m_locus->session().isReady();
}

void ProjectView::exportFigure()
{
    if (!requireData())
        return;
    const auto figuresOfTab = [this](int tab) {
        if (auto* view = dynamic_cast<DocumentView*>(m_tabs->widget(tab)))
            tab == CanyonTab ? view->refreshNow() : view->refreshIfInvalid();
        return dynamic_cast<const FigureSource&>(*m_tabs->widget(tab)).figures();
    };
    const Figures shown = figuresOfTab(currentTab());
    Figures others;
    for (const Tab tab : {TreeTab, CanyonTab, LocusTab}) {
        if (tab != currentTab())
            std::ranges::copy(figuresOfTab(tab), std::back_inserter(others));
    }
    std::ranges::copy_if(m_analyses->allFigures(), std::back_inserter(others),
                         [&](const auto& figure) { return std::ranges::count(shown, figure) == 0; });
    auto* dialog = new FigureDialog(m_locus->session(), shown, others, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void ProjectView::exportData()
{
    if (!requireData())
        return;
    auto* dialog = new DataDialog(m_locus->session(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->show();
}

void ProjectView::applyModelFile()
{
    const QString path =
        requireData() ? chooseFile(this, "Apply a model", "FitCanyon models (*" + modelSuffix + ")") : QString();
    if (path.isEmpty())
        return;
    m_applying.start(
        [workspace = m_document.workspace(), path](const JobContext&) {
            Project applied = workspace.project;
            applyModels(applied, *workspace.data, path);
            return applied;
        },
        [this, before = m_document.project()](const Project& applied) {
            m_document.applyChanges("Apply a model", before, applied);
            showTab(LocusTab);
        });
}

}
