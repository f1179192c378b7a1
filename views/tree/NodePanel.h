#pragma once

#include "views/document/DocumentView.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace fitcanyon {

/// The picked node's figures, with the way to its bases and to its runner-up splits.
class NodePanel : public DocumentView {
public:
    explicit NodePanel(Document* document);

private:
    void refresh() override;
    void chooseSplit(const QString& feature);

    QLabel* m_text;
    QComboBox* m_splits;
    QPushButton* m_showBases;
};

}
