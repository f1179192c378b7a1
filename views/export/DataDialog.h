#pragma once

#include "views/locus/LocusSession.h"

#include <QDialog>

class QComboBox;
class QLabel;

namespace fitcanyon {

/// Exports results for other tools: scores, classes, a hub, the tree, annotated variants, summaries, the models, a
/// report.
class DataDialog : public QDialog {
public:
    explicit DataDialog(LocusSession& locus, QWidget* parent = nullptr);

private:
    void showOptions();
    void run();
    void writeReport(const QString& path);

    LocusSession& m_locus;
    QComboBox* m_what;
    QComboBox* m_model;
    QComboBox* m_cellType;
    QComboBox* m_extent;
    QLabel* m_status;
    Job m_job;
};

}
