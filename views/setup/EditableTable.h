#pragma once

#include <QTableView>

namespace fitcanyon {

/// A table of text in which an edit of one selected row's cell is an edit of that cell in all of them.
class EditableTable : public QTableView {
public:
    struct Column {
        QString name;
        bool isEditable = true;
        QStringList choices = {};
    };

    struct Row {
        QStringList cells;
        QString tooltip = {};
        QColor swatch = {};

        bool operator==(const Row&) const = default;
    };

    using Edit = std::function<void(const std::vector<int>& rows, int column, const QString& text)>;

    EditableTable(std::vector<Column> columns, Edit edit, QWidget* parent = nullptr);

    /// Keeps the selection if the number of rows stays the same.
    void setRows(const std::vector<Row>& rows);

private:
    class Model;
    class Delegate;

    Model* m_model;
};

}
