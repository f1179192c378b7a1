#pragma once

#include "views/locus/LocusSession.h"

#include <QLineEdit>
#include <QStringListModel>

namespace fitcanyon {

/// Shows where the view is, and takes a position or a name, which it completes.
class LocusBox : public QLineEdit {
    Q_OBJECT

public:
    explicit LocusBox(LocusSession* session, QWidget* parent = nullptr);

    /// Returns false, after signalling why, if the text is no locus.
    bool goTo(const QString& text);

signals:
    /// Empty once a locus has been found.
    void problem(const QString& message);
    void arrived();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    void offerNames(const QString& prefix);

    LocusSession& m_session;
    QStringListModel m_offered;
    std::weak_ptr<const Genes> m_listedGenes;
    QStringList m_geneNames;
    bool m_selectsOnClick = false;
};

}
