#pragma once

#include "views/document/DocumentView.h"
#include "views/figures/FigureWidget.h"

class QComboBox;
class QLabel;
class QPushButton;
class QTabWidget;

namespace fitcanyon {

/// The Data tab: the project's genome and files, and what each model still needs.
class SetupPage : public DocumentView, public FigureSource {
public:
    explicit SetupPage(Document* document);

    Figures figures() const override;

private:
    void refresh() override;
    void chooseGenome(int index);
    /// The one that the banner names, which of several need not be the project's first.
    QString namedMissingFile() const;
    void relinkNamedFile();

    QComboBox* m_genome;
    QWidget* m_problemBar;
    QLabel* m_problem;
    QPushButton* m_relink;
    QPushButton* m_download;
    QTabWidget* m_panels;
};

/// Its panels.
QWidget* makeFilesPanel(Document* document);
QWidget* makeCellTypesPanel(Document* document);
QWidget* makeFeaturesPanel(Document* document);
QWidget* makeAlignmentPanel(Document* document);
QWidget* makeChoicePanel(Document* document, ScoreModel model);
QWidget* makeImportReportPanel(Document* document);

}
