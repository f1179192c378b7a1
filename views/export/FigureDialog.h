#pragma once

#include "views/export/ProjectFigures.h"
#include "views/locus/LocusSession.h"

#include <QDialog>

class QDoubleSpinBox;
class QLabel;
class QSpinBox;

namespace fitcanyon {

class CheckList;

/// Chooses panels, size and font with a live preview, then saves or copies the figure.
class FigureDialog : public QDialog {
public:
    /// `shown` are ticked at first; `others` can be added as further panels.
    FigureDialog(LocusSession& locus, const Figures& shown, const Figures& others, QWidget* parent = nullptr);

private:
    PageSettings settings() const;
    Figures chosen() const;
    void preview();
    void save(const QStringList& filters);
    void copy();
    void saveLoci();
    void finish(const QString& message);

    LocusSession& m_locus;
    Figures m_figures;
    CheckList* m_panels;
    QDoubleSpinBox* m_width;
    QDoubleSpinBox* m_font;
    QSpinBox* m_dpi;
    QSpinBox* m_columns;
    QLabel* m_preview;
    QLabel* m_status;
    QTimer m_previewDelay;
    Job m_previewing;
    Job m_saving;
};

}
