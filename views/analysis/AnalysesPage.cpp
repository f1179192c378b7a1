#include "views/analysis/AnalysesPage.h"

#include "views/common/Widgets.h"

#include <QListWidget>
#include <QStackedWidget>

namespace fitcanyon {

AnalysesPage::AnalysesPage(Document* document)
    : m_document(document), m_list(new QListWidget), m_stack(new QStackedWidget)
{
    const std::array<std::pair<const char*, Analysis::Need>, 4> headings{{{"FitCons2", Analysis::TreeFit},
                                                                          {"GenoCanyon", Analysis::CanyonFit},
                                                                          {"Either model", Analysis::EitherFit},
                                                                          {"Selection", Analysis::Alignments}}};
    for (const auto& [heading, need] : headings) {
        auto* title = new QListWidgetItem(heading, m_list);
        title->setFlags(Qt::NoItemFlags);
        QFont bold = font();
        bold.setBold(true);
        title->setFont(bold);
        for (const Analysis& analysis : allAnalyses()) {
            if (analysis.need != need)
                continue;
            auto* item = new QListWidgetItem("  " + analysis.title, m_list);
            item->setData(Qt::UserRole, analysis.name);
            item->setToolTip(plainTooltip(analysis.explanation));
        }
    }
    m_list->setObjectName("analyses");
    m_list->setAccessibleName("Analyses");
    m_list->setFixedWidth(m_list->sizeHintForColumn(0) + 24);

    setLayout(rowOf({m_list, m_stack}, 1));
    layout()->setContentsMargins(6, 6, 6, 6);
    connect(m_list, &QListWidget::itemSelectionChanged, this, [this] {
        if (!m_list->selectedItems().isEmpty())
            open(m_list->selectedItems().front()->data(Qt::UserRole).toString());
    });
}

void AnalysesPage::showEvent(QShowEvent* event)
{
    if (m_views.empty())
        open(allAnalyses().front().name);
    QWidget::showEvent(event);
}

AnalysisView* AnalysesPage::open(const QString& name)
{
    AnalysisView*& view = m_views[name];
    if (!view)
        m_stack->addWidget(view = new AnalysisView(m_document, analysisNamed(name)));
    m_stack->setCurrentWidget(view);
    m_list->setCurrentIndex(
        m_list->model()->match(m_list->model()->index(0, 0), Qt::UserRole, name, 1, Qt::MatchExactly).value(0));
    return view;
}

Figures AnalysesPage::figures() const
{
    const auto* view = dynamic_cast<const AnalysisView*>(m_stack->currentWidget());
    return view ? view->figures() : Figures();
}

Figures AnalysesPage::allFigures() const
{
    Figures all;
    for (const auto& [name, view] : m_views)
        std::ranges::copy(view->figures(), std::back_inserter(all));
    return all;
}

}
