#pragma once

#include "views/analysis/AnalysisView.h"

class QListWidget;
class QStackedWidget;

namespace fitcanyon {

/// The list of analyses, beside the one that is chosen. Each is set up when first opened.
class AnalysesPage : public QWidget, public FigureSource {
public:
    explicit AnalysesPage(Document* document);

    Figures figures() const override;
    /// Of all that have been run.
    Figures allFigures() const;
    AnalysisView* open(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;

private:
    Document* m_document;
    QListWidget* m_list;
    QStackedWidget* m_stack;
    std::map<QString, AnalysisView*> m_views;
};

}
