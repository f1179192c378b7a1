#pragma once

#include "views/document/DocumentView.h"
#include "views/figures/FigureWidget.h"
#include "views/locus/LocusSession.h"

class QComboBox;
class QLabel;
class QTabWidget;

namespace fitcanyon {

class LocusBox;
class LocusCanvas;

/// The locus explorer: the canvas, with its tool bar and panels.
class LocusPage : public DocumentView, public FigureSource {
public:
    explicit LocusPage(Document* document);

    Figures figures() const override;
    LocusSession& session() { return *m_session; }
    void focusLocusBox();
    /// Now, or as soon as the project's files have been read.
    void goTo(const QString& locus);
    void goTo(const Region& region);
    /// To the next stretch of the picked node's bases, or the one before.
    void findNodeBases(bool forwards);

private:
    QLayout* makeToolBar();
    void refresh() override;
    void showTracksState();

    LocusSession* m_session;
    LocusCanvas* m_canvas;
    LocusBox* m_box;
    QComboBox* m_cellType;
    QComboBox* m_rowOrder;
    QLabel* m_message;
    QWidget* m_nodeBar;
    QLabel* m_nodeName;
    QTabWidget* m_panels;
    QWidget* m_tables;
    QString m_wantedLocus;
    std::optional<Region> m_lastFound;
    Job m_search;
};

}
