#include "views/canyon/CanyonPage.h"

#include "model/analysis/Analyses.h"
#include "views/common/ResultTable.h"
#include "views/common/Widgets.h"
#include "views/document/ModelStatus.h"
#include "views/figures/PlotFigure.h"

#include <QComboBox>
#include <QScrollArea>
#include <QSplitter>

namespace fitcanyon {

CanyonPage::CanyonPage(Document* document)
    : DocumentView(document),
      m_fit(new QComboBox),
      m_summary(plainLabel()),
      m_convergence(new FigureWidget),
      m_odds(new FigureWidget),
      m_parameters(new ResultTable(document))
{
    m_fit->setAccessibleName("Fit to show");
    m_fit->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_fit->setObjectName("canyonFits");
    m_summary->setObjectName("canyonSummary");
    m_convergence->setObjectName("convergence");
    auto* panes = new QSplitter;
    panes->addWidget(scrolling(widgetOf(columnOf({m_convergence, m_odds}))));
    panes->addWidget(m_parameters);
    panes->setSizes({520, 800});
    setLayout(columnOf({new ModelStatus(document, ScoreModel::Canyon), rowOf({m_fit, m_summary}, 1), panes}, 2));
    layout()->setContentsMargins(6, 6, 6, 6);

    connect(m_fit, &QComboBox::activated, this, [this] { invalidate(); });
    connect(document, &Document::emRound, this,
            [this](const CanyonFit& fit) { m_convergence->setFigure(PlotFigure::of(convergencePlot(fit))); });
    // A cancelled fit must not leave its curve behind.
    connect(&document->job(), &Job::cancelled, this, [this] { invalidate(); });
    refreshOn(&Document::canyonChanged, &Document::dataChanged);
}

void CanyonPage::refresh()
{
    const QString chosen = m_fit->currentData().toString();
    const bool isReady = project().canyonFit && document().data();
    m_fit->clear();
    m_fit->addItem("Pooled over cell types");
    m_fit->setEnabled(isReady);
    if (!isReady) {
        m_summary->clear();
        m_convergence->setFigure(nullptr,
                                 "GenoCanyon sorts bases into functional and other ones by their peaks and "
                                 "conservation, with no labels to learn from.\n\nThe line beside Fit GenoCanyon says "
                                 "what it will use, or what it still needs.");
        m_odds->setFigure(nullptr, "After the fit: how strongly each kind of peak marks functional bases.");
        return m_parameters->setTable({});
    }
    for (const CellType& cellType : document().data()->cellTypes) {
        if (const CanyonFit* fit = project().canyonFit->fitFor(cellType.name))
            m_fit->addItem(cellType.title() + (fit->noScore.isEmpty() ? "" : " (no score)"), cellType.name);
    }
    m_fit->setCurrentIndex(std::max(m_fit->findData(chosen), 0));

    const AnalysisOptions options{.cellType = m_fit->currentData().toString()};
    const AnalysisResult parameters = analyseCanyonParameters(document().workspace(), options, {});
    const AnalysisResult convergence = analyseConvergence(document().workspace(), options, {});
    m_summary->setText(parameters.summary + ' ' + convergence.summary);
    m_convergence->setFigure(PlotFigure::of(convergence.plots.front(), convergence.table));
    m_odds->setFigure(parameters.plots.empty() ? nullptr : PlotFigure::of(parameters.plots.front(), parameters.table),
                      parameters.table.rows.empty() ? parameters.summary : "This fit has no odds ratios to show.");
    m_parameters->setTable(LazyTable::of(parameters.table));
}

Figures CanyonPage::figures() const
{
    Figures all{m_odds->figure(), m_convergence->figure()};
    std::erase(all, nullptr);
    return all;
}

}
