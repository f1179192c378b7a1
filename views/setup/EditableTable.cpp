#include "views/setup/EditableTable.h"

#include "views/common/Widgets.h"

#include <QComboBox>
#include <QHeaderView>
#include <QStyledItemDelegate>

namespace fitcanyon {

class EditableTable::Model : public QAbstractTableModel {
public:
    Model(std::vector<Column> columns, Edit edit, EditableTable* view)
        : QAbstractTableModel(view), columns(std::move(columns)), m_edit(std::move(edit)), m_view(*view)
    {
    }

    /// Returns whether the rows were replaced rather than updated.
    bool setRows(const std::vector<Row>& rows)
    {
        if (rows.size() != m_rows.size()) {
            beginResetModel();
            m_rows = rows;
            endResetModel();
            return true;
        }
        if (std::exchange(m_rows, rows) != rows)
            emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
        return false;
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : int(m_rows.size()); }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : int(columns.size()); }

    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable,
                                                         index.isValid() && columns[index.column()].isEditable);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? columns[section].name : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        const Row& row = m_rows[index.row()];
        if (role == Qt::DecorationRole && index.column() == 0 && row.swatch.isValid())
            return row.swatch;
        return role == Qt::DisplayRole || role == Qt::EditRole ? row.cells[index.column()]
            : role == Qt::ToolTipRole                          ? plainTooltip(row.tooltip)
                                                               : QVariant();
    }

    bool setData(const QModelIndex& index, const QVariant& value, int role) override
    {
        std::vector<int> rows = selectedRows(m_view);
        if (std::ranges::count(rows, index.row()) == 0)
            rows = {index.row()};
        // An editor that was opened and left must not spread its row's value.
        if (role != Qt::EditRole || !index.isValid()
            || (value == data(index, role) && columns[index.column()].choices.isEmpty()))
            return false;
        m_edit(rows, index.column(), value.toString().simplified());
        return true;
    }

    const std::vector<Column> columns;

private:
    Edit m_edit;
    EditableTable& m_view;
    std::vector<Row> m_rows;
};

class EditableTable::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(Model* model) : QStyledItemDelegate(model), m_model(*model) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const QStringList& choices = m_model.columns[index.column()].choices;
        if (choices.isEmpty())
            return QStyledItemDelegate::createEditor(parent, option, index);
        auto* box = new QComboBox(parent);
        box->addItems(choices);
        connect(box, &QComboBox::textActivated, &m_model,
                [model = &m_model, cell = QPersistentModelIndex(index)](const QString& text) {
                    model->setData(cell, text, Qt::EditRole);
                });
        return box;
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override
    {
        if (!qobject_cast<QComboBox*>(editor))
            QStyledItemDelegate::setModelData(editor, model, index);
    }

private:
    Model& m_model;
};

EditableTable::EditableTable(std::vector<Column> columns, Edit edit, QWidget* parent)
    : QTableView(parent), m_model(new Model(std::move(columns), std::move(edit), this))
{
    setModel(m_model);
    setItemDelegate(new Delegate(m_model));
    setSelectionBehavior(SelectRows);
    setEditTriggers(DoubleClicked | SelectedClicked | EditKeyPressed | AnyKeyPressed);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setTextElideMode(Qt::ElideMiddle);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setMinimumSectionSize(100);
    horizontalHeader()->setMaximumSectionSize(400);
    horizontalHeader()->setResizeContentsPrecision(100);
}

void EditableTable::setRows(const std::vector<Row>& rows)
{
    for (int column = 0, count = m_model->setRows(rows) ? int(m_model->columns.size()) - 1 : 0; column < count;
         ++column)
        resizeColumnToContents(column);
}

}
