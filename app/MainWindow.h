#pragma once

#include "app/ProjectView.h"
#include "app/Recovery.h"

#include <QMainWindow>
#include <QTemporaryDir>
#include <QUndoGroup>

class QStackedWidget;

namespace fitcanyon {

class StartPage;
struct Recipe;

/// The window: its menus, and the opening, saving and closing of projects.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;
    Q_DISABLE_COPY_MOVE(MainWindow)

    /// Null on the start page.
    ProjectView* projectView() const { return m_view; }
    void openProject(const QString& path, const QString& locus = {});
    /// Of work that a crash left unsaved: on one project, or on any.
    void offerRecovery(const QString& projectPath = {});

protected:
    void closeEvent(QCloseEvent* event) override;
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void makeMenus();
    void showProject(const Project& project);
    bool newProject();
    void openExample();
    void choosePublicData();
    void openPublicProject(Project project, const Recipe& recipe);
    /// Fits the models that a ready-made project lacks.
    void fitAndSave(const std::vector<ScoreModel>& models);
    /// Each returns false if the user has changed their mind, or saving failed.
    bool save(bool asNewFile);
    bool closeProject();
    bool recover(const UnsavedWork& work);
    void saveViewState();
    void remember(const QString& path);
    void showTitle();

    QStackedWidget* m_pages;
    StartPage* m_start;
    ProjectView* m_view = nullptr;
    std::unique_ptr<Recovery> m_recovery;
    QList<QAction*> m_projectActions;
    QUndoGroup m_undo;
    Job m_opening;
    /// Holds the cache of a project that has no file yet.
    std::shared_ptr<QTemporaryDir> m_untitled;
};

/// Names, icon and theme. Call once the QApplication exists.
void setUpApplication();

}
