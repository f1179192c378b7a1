#pragma once

#include "views/document/DocumentView.h"
#include "views/figures/FigureWidget.h"

class QComboBox;
class QLabel;

namespace fitcanyon {

class ResultTable;

/// GenoCanyon: the likelihood as EM climbs, and then the fitted parameters.
class CanyonPage : public DocumentView, public FigureSource {
public:
    explicit CanyonPage(Document* document);

    Figures figures() const override;

private:
    void refresh() override;

    QComboBox* m_fit;
    QLabel* m_summary;
    FigureWidget* m_convergence;
    FigureWidget* m_odds;
    ResultTable* m_parameters;
};

}
