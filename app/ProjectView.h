#pragma once

#include "views/document/Document.h"

#include <QTabWidget>

namespace fitcanyon {

class AnalysesPage;
class LocusPage;

/// An open project: its document, and a tab for each view of it.
class ProjectView : public QWidget {
public:
    enum Tab { DataTab, TreeTab, CanyonTab, LocusTab, AnalysesTab };

    explicit ProjectView(const Project& project, QWidget* parent = nullptr);
    ~ProjectView() override;
    Q_DISABLE_COPY_MOVE(ProjectView)

    Document& document() { return m_document; }
    LocusPage& locusPage() { return *m_locus; }
    void showTab(Tab tab) { m_tabs->setCurrentIndex(tab); }
    Tab currentTab() const { return Tab(m_tabs->currentIndex()); }

    void exportFigure();
    void exportData();
    void applyModelFile();

private:
    /// False, after saying why, while the project has no data.
    bool requireData();

    Document m_document;
    QTabWidget* m_tabs;
    LocusPage* m_locus;
    AnalysesPage* m_analyses;
    Job m_applying;
};

}
