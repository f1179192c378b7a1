#pragma once

#include "views/locus/LocusSession.h"

#include <QScrollArea>

namespace fitcanyon {

/// Why the picked base scores as it does under each model, and what it would score if a feature were otherwise.
class WhyPanel : public QScrollArea {
public:
    explicit WhyPanel(LocusSession* session, QWidget* parent = nullptr);

    /// What is known of the base; defined with the panel.
    struct Findings;

private:
    void examine();
    void showFindings(const Findings& findings);
    QWidget* treeSection(const Findings& findings);
    QWidget* canyonSection(const Findings& findings);

    LocusSession& m_session;
    Job m_job;
    QString m_examined;
};

}
