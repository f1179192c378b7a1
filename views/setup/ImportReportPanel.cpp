#include "views/setup/SetupPage.h"

#include "views/common/ResultTable.h"
#include "views/common/Widgets.h"

namespace fitcanyon {
namespace {

class ImportReportPanel : public DocumentView {
public:
    explicit ImportReportPanel(Document* document) : DocumentView(document), m_table(new ResultTable(document))
    {
        m_table->setObjectName("importReport");
        setLayout(columnOf({m_table}));
        layout()->setContentsMargins(6, 6, 6, 6);
        refreshOn(&Document::dataChanged, &Document::overlaysChanged);
    }

private:
    void refresh() override
    {
        std::vector<ImportReport> reports =
            document().data() ? document().data()->reports : std::vector<ImportReport>();
        for (const auto& overlay : document().overlays()) {
            if (!overlay->items.report.path.isEmpty())
                reports.push_back(overlay->items.report);
        }
        m_table->setTable(LazyTable::of(tableOfReports(reports)));
    }

    ResultTable* m_table;
};

}

QWidget* makeImportReportPanel(Document* document)
{
    return new ImportReportPanel(document);
}

}
