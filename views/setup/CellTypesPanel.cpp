#include "views/setup/SetupPage.h"

#include "views/common/Widgets.h"
#include "views/setup/EditableTable.h"

#include <QColorDialog>

namespace fitcanyon {
namespace {

class CellTypesPanel : public DocumentView {
public:
    explicit CellTypesPanel(Document* document)
        : DocumentView(document),
          m_table(new EditableTable({{"Cell type", false}, {"Label"}, {"Tissue group"}},
                                    [this](const std::vector<int>& rows, int column, const QString& text) {
                                        describe(rows, column == 1 ? &CellType::label : &CellType::group, text);
                                    }))
    {
        m_table->setObjectName("cellTypes");
        m_table->setAccessibleName("Cell types");
        const auto chooseColor = [this] {
            const std::vector<int> rows = selectedRows(*m_table);
            if (const QColor color = rows.empty() ? QColor() : QColorDialog::getColor(Qt::gray, this, "Colour");
                color.isValid())
                describe(rows, &CellType::color, color.name());
        };
        setLayout(columnOf({plainLabel("Groups order the heatmap's rows and can be compared with each other. To change "
                                       "several rows, select them and type in one."),
                            m_table, rowOf({actionButton("Colour…", this, chooseColor), Stretch()})},
                           1));
        layout()->setContentsMargins(6, 6, 6, 6);
        refreshOn(&Document::changed, &Document::dataChanged);
    }

private:
    void refresh() override
    {
        m_cellTypes.clear();
        for (size_t i = 0; document().data() && i < document().data()->cellTypes.size(); ++i)
            m_cellTypes.push_back(project().cellType(document().data()->cellTypes[i].name));
        std::vector<EditableTable::Row> rows;
        for (const CellType& cellType : m_cellTypes)
            rows.push_back(
                {{cellType.name, cellType.label, cellType.group}, {}, cellTypeColor(m_cellTypes, rows.size())});
        m_table->setRows(rows);
    }

    void describe(const std::vector<int>& rows, QString CellType::* member, const QString& text)
    {
        document().edit("Describe cell types", [&](Project& project) {
            for (const int row : rows) {
                CellType cellType = m_cellTypes[row];
                cellType.*member = text;
                project.setCellType(cellType);
            }
        });
    }

    EditableTable* m_table;
    std::vector<CellType> m_cellTypes;
};

}

QWidget* makeCellTypesPanel(Document* document)
{
    return new CellTypesPanel(document);
}

}
