#pragma once

#include "views/document/DocumentView.h"

class QLabel;
class QPushButton;

namespace fitcanyon {

/// A model's Fit button, beside a line that says what it still needs, what it would be fitted on, or that it is out of
/// date.
class ModelStatus : public DocumentView {
public:
    ModelStatus(Document* document, ScoreModel model);

private:
    void refresh() override;

    ScoreModel m_model;
    QPushButton* m_fit;
    QLabel* m_text;
};

}
