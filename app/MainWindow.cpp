#include "app/MainWindow.h"

#include "app/Example.h"
#include "app/HelpWindow.h"
#include "app/StartPage.h"
#include "model/core/OutputFile.h"
#include "model/project/ProjectFile.h"
#include "model/project/Setup.h"
#include "model/project/Transaction.h"
#include "views/common/JobBar.h"
#include "views/common/Theme.h"
#include "views/common/Widgets.h"
#include "views/download/DownloadDialog.h"
#include "views/download/DownloadsWindow.h"
#include "views/download/PublicDataDialog.h"
#include "views/locus/LocusPage.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>

namespace fitcanyon {
namespace {

const QString recentKey = "recentProjects";
const QString darkKey = "darkTheme";
const QString projectFilter = "FitCanyon projects (*" + projectSuffix + ")";

QStringList recentProjects()
{
    QStringList paths = QSettings().value(recentKey).toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

}

void setUpApplication()
{
    QApplication::setWindowIcon(QIcon(":/fitcanyon.png"));
    QApplication::setDesktopFileName("org.fitcanyon.FitCanyon");
    applyTheme(QSettings().value(darkKey, Theme::current().isDark).toBool());
}

MainWindow::MainWindow() : m_pages(new QStackedWidget), m_start(new StartPage)
{
    m_pages->addWidget(m_start);
    setCentralWidget(m_pages);
    setAcceptDrops(true);
    makeMenus();
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setFixedHeight(fontMetrics().height() + 16);
    statusBar()->addPermanentWidget(new JobBar(&m_opening));
    connect(m_start, &StartPage::exampleRequested, this, &MainWindow::openExample);
    connect(m_start, &StartPage::publicDataRequested, this, &MainWindow::choosePublicData);
    connect(m_start, &StartPage::newRequested, this, &MainWindow::newProject);
    connect(m_start, &StartPage::openRequested, this, [this](const QString& path) { openProject(path); });
    connect(&m_opening, &Job::failed, this, [this](const QString& message) { showProblem(this, message); });
    // With room for the frame.
    resize(QSize(1360, 820).boundedTo(screen()->availableSize() - QSize(8, 40)));
    restoreGeometry(QSettings().value("geometry").toByteArray());
    showTitle();
}

MainWindow::~MainWindow()
{
    m_recovery.reset();
    delete m_view;
}

void MainWindow::makeMenus()
{
    const auto forProject = [this](QMenu* menu, const QString& text, const QKeySequence& keys,
                                   const std::function<void()>& action) {
        m_projectActions << menu->addAction(text, keys, this, action);
    };
    QMenu* file = menuBar()->addMenu("&File");
    file->addAction("&New Project", QKeySequence::New, this, &MainWindow::newProject);
    file->addAction("&Open…", QKeySequence::Open, this, [this] { openProject({}); });
    file->addAction("Open the E&xample", this, &MainWindow::openExample);
    file->addAction("&Human from Public Data…", this, &MainWindow::choosePublicData);
    file->addAction("Down&loads…", this, [this] { showDownloads(m_view ? &m_view->document() : nullptr, this); });
    file->addSeparator();
    forProject(file, "&Save", QKeySequence::Save, [this] { save(false); });
    forProject(file, "Save &As…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { save(true); });
    file->addSeparator();
    forProject(file, "Apply a &Model…", {}, [this] { m_view->applyModelFile(); });
    forProject(file, "Export &Figure…", Qt::CTRL | Qt::Key_E, [this] { m_view->exportFigure(); });
    forProject(file, "Export &Data or a Report…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, [this] { m_view->exportData(); });
    file->addSeparator();
    forProject(file, "&Close Project", Qt::CTRL | Qt::Key_W, [this] { closeProject(); });
    file->addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    QMenu* edit = menuBar()->addMenu("&Edit");
    edit->addActions({m_undo.createUndoAction(this), m_undo.createRedoAction(this)});
    edit->actions()[0]->setShortcuts(QKeySequence::Undo);
    edit->actions()[1]->setShortcuts(QKeySequence::Redo);

    QMenu* view = menuBar()->addMenu("&View");
    int tab = 0;
    for (const char* name : {"&Data", "&FitCons2", "&GenoCanyon", "&Locus", "&Analyses"}) {
        forProject(view, name, Qt::CTRL | Qt::Key(Qt::Key_1 + tab),
                   [this, tab] { m_view->showTab(ProjectView::Tab(tab)); });
        ++tab;
    }
    view->addSeparator();
    forProject(view, "Go &to a Locus", Qt::CTRL | Qt::Key_L, [this] {
        m_view->showTab(ProjectView::LocusTab);
        m_view->locusPage().focusLocusBox();
    });
    QAction* dark = view->addAction("Dar&k Theme", this, [](bool isDark) {
        QSettings().setValue(darkKey, isDark);
        applyTheme(isDark);
    });
    dark->setCheckable(true);
    dark->setChecked(Theme::current().isDark);

    QMenu* help = menuBar()->addMenu("&Help");
    help->addAction("&Manual", QKeySequence::HelpContents, this, [this] { showManual(this); });
    help->addAction("&About FitCanyon", this, [this] { showAbout(this); });
}

void MainWindow::showTitle()
{
    for (QAction* action : m_projectActions)
        action->setEnabled(m_view);
    if (!m_view) {
        m_start->setRecent(recentProjects());
        setWindowModified(false);
        return setWindowTitle("FitCanyon");
    }
    const Project& project = m_view->document().project();
    const QString name = QFileInfo(project.path).completeBaseName();
    setWindowTitle(name + "[*]" + (project.simulated && name != "simulated" ? " (simulated)" : "") + " – FitCanyon");
    setWindowModified(!m_view->document().undoStack().isClean());
}

void MainWindow::remember(const QString& path)
{
    QStringList paths = recentProjects();
    paths.removeAll(path);
    QSettings().setValue(recentKey, (QStringList{path} + paths).mid(0, 8));
}

void MainWindow::showProject(const Project& project)
{
    m_opening.cancel();
    m_view = new ProjectView(project);
    Document* document = &m_view->document();
    m_recovery = std::make_unique<Recovery>(*document);
    m_pages->setCurrentIndex(m_pages->addWidget(m_view));
    m_undo.addStack(&document->undoStack());
    m_undo.setActiveStack(&document->undoStack());
    for (Job* job : {&document->integrationJob(), &document->job()}) {
        auto* bar = new JobBar(job);
        statusBar()->addPermanentWidget(bar);
        bar->hide();
        connect(job, &QObject::destroyed, bar, &QObject::deleteLater);
    }
    connect(document, &Document::notice, this, [this](const QString& text) { statusBar()->showMessage(text, 20'000); });
    connect(document, &Document::changed, m_view, [this] { showTitle(); });
    connect(&document->undoStack(), &QUndoStack::cleanChanged, m_view, [this] { showTitle(); }, Qt::QueuedConnection);
    showTitle();
}

bool MainWindow::newProject()
{
    if (!closeProject())
        return false;
    QDir().mkpath(QFileInfo(untitledFolderPrefix()).path());
    m_untitled = std::make_shared<QTemporaryDir>(untitledFolderPrefix() + "XXXXXX");
    if (!m_untitled->isValid())
        m_untitled = std::make_shared<QTemporaryDir>();
    showProject({m_untitled->filePath("Untitled" + projectSuffix)});
    return true;
}

void MainWindow::openProject(const QString& path, const QString& locus)
{
    const QString chosen = path.isEmpty() ? chooseFile(this, "Open a project", projectFilter) : path;
    if (chosen.isEmpty())
        return;
    m_opening.start([chosen](const JobContext&) { return loadProject(chosen); },
                    [this, locus](const Project& read) {
                        // Closing may save this very file, so then it is read again.
                        const bool isOpen = m_view && m_view->document().project().path == read.path;
                        if (!closeProject())
                            return;
                        if (isOpen)
                            return openProject(read.path, locus);
                        remember(read.path);
                        showProject(read);
                        if (!locus.isEmpty()) {
                            m_view->showTab(ProjectView::LocusTab);
                            m_view->locusPage().goTo(locus);
                        }
                        offerRecovery(read.path);
                    });
}

void MainWindow::offerRecovery(const QString& projectPath)
{
    fitcanyon::offerRecovery(this, projectPath, [this](const UnsavedWork& work) { return recover(work); });
}

bool MainWindow::recover(const UnsavedWork& work)
{
    const QString& path = work.edited.path;
    // Without its file, all of the project comes back as a new one.
    const bool hasFile = QFileInfo::exists(path);
    if (!m_view || m_view->document().project().path != path) {
        if (!(hasFile ? closeProject() : newProject()))
            return false;
        try {
            if (hasFile)
                showProject(loadProject(path));
        } catch (const Error& error) {
            showProblem(this, error.message());
            return false;
        }
    }
    m_view->document().applyChanges("Recover unsaved changes", hasFile ? work.stored : Project(), work.edited);
    return m_recovery->update();
}

void MainWindow::openExample()
{
    if (!closeProject())
        return;
    m_opening.start([](const JobContext& job) { return exampleProject(job.progress); },
                    [this](const Project& project) {
                        if (!closeProject())
                            return;
                        showProject(project);
                        m_view->showTab(ProjectView::TreeTab);
                        fitAndSave({ScoreModel::FitCons, ScoreModel::Canyon});
                    });
}

void MainWindow::choosePublicData()
{
    auto* choice = new PublicDataDialog(this);
    choice->setAttribute(Qt::WA_DeleteOnClose);
    connect(choice, &QDialog::accepted, this, [this, choice] {
        auto* download = new DownloadDialog(choice->project(), false, this);
        connect(download, &DownloadDialog::completed, this,
                [this, &recipe = choice->recipe()](const Project& project) { openPublicProject(project, recipe); });
        download->show();
    });
    choice->open();
}

void MainWindow::openPublicProject(Project project, const Recipe& recipe)
{
    if (!closeProject())
        return;
    try {
        makeFolder(QFileInfo(project.path).path());
        project.path = canonicalProjectPath(project.path);
        project.view["tab"] = recipe.fitsTree ? ProjectView::TreeTab
            : recipe.cellTypes().empty()      ? ProjectView::DataTab
                                              : ProjectView::LocusTab;
        saveProjectOver(project);
    } catch (const Error& error) {
        return showProblem(this, error.message());
    }
    remember(project.path);
    showProject(project);
    if (recipe.fitsTree || recipe.fitsCanyon)
        fitAndSave({recipe.fitsTree ? ScoreModel::FitCons : ScoreModel::Canyon});
}

void MainWindow::fitAndSave(const std::vector<ScoreModel>& models)
{
    Document* document = &m_view->document();
    const auto fits =
        std::ranges::count_if(models, [&](ScoreModel model) { return !document->workspace().has(model); });
    // The user did not ask for these fits, so is not asked to save them, unless there are edits of the user's own by
    // then.
    connect(document, &Document::fitted, m_view, [this, document, fits, done = 0]() mutable {
        ++done;
        if (done <= fits && document->undoStack().count() == done)
            save(false);
    });
    for (const ScoreModel model : models) {
        if (!document->workspace().has(model))
            document->fit(model);
    }
}

bool MainWindow::save(bool asNewFile)
{
    QString path = m_view->document().project().path;
    if (asNewFile || m_untitled)
        path = chooseOutput(this, "Save the project", QFileInfo(path).completeBaseName(), {projectFilter});
    if (path.isEmpty())
        return false;
    try {
        m_view->document().saveAs(path, m_untitled != nullptr);
    } catch (const Error& error) {
        showProblem(this, error.message());
        return false;
    }
    m_untitled.reset();
    remember(m_view->document().project().path);
    return true;
}

void MainWindow::saveViewState()
{
    try {
        m_view->document().saveViewState();
    } catch (const Error& error) {
        statusBar()->showMessage("The view's state was not saved. " + error.message());
    }
}

bool MainWindow::closeProject()
{
    if (!m_view)
        return true;
    if (!m_view->document().undoStack().isClean()) {
        const auto answer =
            QMessageBox::question(this, "FitCanyon", "The project has unsaved changes. Save them?",
                                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
        if (answer == QMessageBox::Cancel || (answer == QMessageBox::Save && !save(false)))
            return false;
    } else if (!m_untitled) {
        saveViewState();
    }
    std::exchange(m_recovery, nullptr)->discard();
    delete std::exchange(m_view, nullptr);
    m_untitled.reset();
    showTitle();
    return true;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(closeProject());
    if (!event->isAccepted())
        return;
    m_opening.cancel();
    QSettings().setValue("geometry", saveGeometry());
}

void MainWindow::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && m_view)
        m_view->document().checkFiles();
    QMainWindow::changeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!droppedFiles(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    const QStringList paths = droppedFiles(*event);
    if (paths.size() == 1 && paths.front().endsWith(projectSuffix))
        return openProject(paths.front());
    if (!m_view && !newProject())
        return;
    // On the locus view, a dropped file is one to look at, as in a genome browser.
    if (m_view->currentTab() == ProjectView::LocusTab && std::ranges::all_of(paths, canBeOverlay))
        return m_view->document().edit("Add tracks", [&](Project& project) { addOverlays(project, paths); });
    m_view->showTab(ProjectView::DataTab);
    m_view->document().addFiles(paths);
}

}
