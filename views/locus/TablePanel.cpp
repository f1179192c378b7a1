#include "views/locus/SidePanels.h"

#include "views/analysis/AnalysisView.h"
#include "views/common/JobBar.h"
#include "views/common/ResultTable.h"
#include "views/common/Widgets.h"

#include <QComboBox>
#include <QTabWidget>

namespace fitcanyon {
namespace {

class ItemTable : public DocumentView {
public:
    explicit ItemTable(LocusSession* session)
        : DocumentView(&session->document()),
          m_file(new QComboBox),
          m_hint(plainLabel()),
          m_table(new ResultTable(&document()))
    {
        m_file->setAccessibleName("File");
        m_file->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_table->setObjectName("itemTable");
        setLayout(
            columnOf({rowOf({m_file, actionButton("Add a file…", this, [this] { addOverlayFiles(document(), this); }),
                             m_hint, new JobBar(&m_job)},
                            2),
                      m_table},
                     1));
        layout()->setContentsMargins(4, 4, 4, 4);
        connect(m_file, &QComboBox::activated, this, [this] { invalidate(); });
        connect(&m_job, &Job::failed, m_hint, &QLabel::setText);
        connect(m_table, &ResultTable::rowChosen, this, [this, session](size_t row) {
            const Region place = m_shown.place(row);
            session->goTo(place.length() == 1 ? place : place.around(2 * place.length()));
        });
        refreshOn(&Document::overlaysChanged, &Document::dataChanged, &Document::treeChanged, &Document::canyonChanged);
    }

private:
    void refresh() override
    {
        const QString chosen = m_file->currentText();
        Overlays lists = document().overlays();
        std::erase_if(lists, [](const auto& overlay) { return overlay->items.size() == 0 || overlay->items.areBands; });
        m_file->clear();
        for (const auto& overlay : lists)
            m_file->addItem(overlay->name);
        m_file->setCurrentIndex(std::max(m_file->findText(chosen), 0));
        m_file->setVisible(!lists.empty());
        m_hint->setText(lists.empty() ? "Add a VCF or a BED to list its variants or regions with their scores."
                                      : "Click a row to go there.");
        m_job.cancel();
        m_table->setTable(m_shown = {});
        if (lists.empty())
            return;
        const auto overlay = lists[m_file->currentIndex()];
        m_job.start(
            [workspace = document().workspace(), overlay](const JobContext& job) {
                return scoreItems(workspace, {overlay, &overlay->items}, job.progress);
            },
            [this](const LazyTable& table) { m_table->setTable(m_shown = table); });
    }

    QComboBox* m_file;
    QLabel* m_hint;
    ResultTable* m_table;
    LazyTable m_shown;
    Job m_job;
};

}

QWidget* makeTablePanel(LocusSession* session)
{
    auto* tabs = new QTabWidget;
    tabs->addTab(new ItemTable(session), "Variants and regions");
    tabs->addTab(new AnalysisView(&session->document(), analysisNamed("elements"), true), "Find elements");
    return tabs;
}

}
