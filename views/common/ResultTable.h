#pragma once

#include "model/explore/ItemScores.h"
#include "views/common/Job.h"

#include <QAbstractTableModel>
#include <QWidget>

class QLabel;
class QLineEdit;
class QTableView;

namespace fitcanyon {

class Document;

/// Shows some rows of a LazyTable, in a given order.
class ResultModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void show(const LazyTable& table, std::shared_ptr<const std::vector<uint32_t>> order);
    const LazyTable& table() const { return m_table; }
    size_t sourceRow(int row) const { return m_order ? (*m_order)[row] : row; }
    const std::shared_ptr<const std::vector<uint32_t>>& order() const { return m_order; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    LazyTable m_table;
    std::shared_ptr<const std::vector<uint32_t>> m_order; ///< Null: all rows, as they are.
};

/// A table of results to sort, filter, copy and export. That work is done in the background, so any size stays
/// responsive.
class ResultTable : public QWidget {
    Q_OBJECT

public:
    explicit ResultTable(Document* document, QWidget* parent = nullptr);

    void setTable(const LazyTable& table);
    /// Leaves out the filter and the buttons, for a narrow panel.
    void setCompact();

signals:
    /// By a click, or by Enter. `row` is the table's own, whatever the order shown.
    void rowChosen(size_t row);

private:
    void arrange();
    void copyRows();
    void exportRows();

    Document* m_document;
    ResultModel m_model;
    QTableView* m_view;
    QLineEdit* m_filter;
    QLabel* m_count;
    QWidget* m_tools;
    Job m_arranging;
    Job m_writing;
};

}
