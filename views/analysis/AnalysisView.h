#pragma once

#include "model/analysis/Analysis.h"
#include "views/document/DocumentView.h"
#include "views/figures/FigureWidget.h"

class QBoxLayout;
class QLabel;
class QPushButton;

namespace fitcanyon {

class OptionsBar;
class ResultTable;

/// Any analysis: its options, and its finding, plots and table. It runs in the background whenever it is in sight and
/// out of date, and a click on a plot or a row points the other views there.
class AnalysisView : public DocumentView, public FigureSource {
public:
    /// A compact view has no plots, and runs only when asked.
    AnalysisView(Document* document, const Analysis& analysis, bool isCompact = false);

    Figures figures() const override { return m_figures; }
    bool isRunning() const { return m_job.isRunning(); }
    void addFiles(const QStringList& paths);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void refresh() override;
    void run();
    void showResult(const AnalysisResult& result);
    void follow(const Link& link);

    const Analysis& m_analysis;
    bool m_isCompact;
    OptionsBar* m_options;
    QPushButton* m_run;
    QLabel* m_summary;
    QPushButton* m_follow;
    QBoxLayout* m_plots;
    QWidget* m_plotPane;
    ResultTable* m_table;
    Figures m_figures;
    Regions m_places;
    std::vector<Link> m_links;
    Job m_job;
};

}
