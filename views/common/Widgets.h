#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <variant>

class QAbstractItemView;
class QDropEvent;
class QScrollArea;
class QTableWidget;
class QTableWidgetItem;

/// Small helpers that keep the pages' construction short.
namespace fitcanyon {

/// Stretchable space in a row or column.
struct Stretch {};
using LayoutItem = std::variant<QWidget*, QLayout*, Stretch>;

/// Without margins. The item at `growing` takes the spare room.
QHBoxLayout* rowOf(std::initializer_list<LayoutItem> items, int growing = -1);
QVBoxLayout* columnOf(std::initializer_list<LayoutItem> items, int growing = -1);
QWidget* widgetOf(QLayout* layout, int margin = 0);
QScrollArea* scrolling(QWidget* content);

/// Shows its text as it is, whatever markup a name in it may hold.
QLabel* plainLabel(const QString& text = {});
/// A plain label on one line, beside a control.
QLabel* captionLabel(const QString& text, const QString& tooltip = {});
QLabel* headingLabel(const QString& text);
/// Lines of plain text as a tooltip, which Qt would otherwise take for markup.
QString plainTooltip(const QString& text);

QPushButton* actionButton(const QString& text, QObject* context, const std::function<void()>& action);

/// A column's selected rows, in order.
std::vector<int> selectedRows(const QAbstractItemView& view);

template <class List>
void eraseRows(List& list, const std::vector<int>& rows)
{
    for (auto row = rows.rbegin(); row != rows.rend(); ++row)
        list.erase(list.begin() + *row);
}

/// Keeps the cell's item if it has one, so that an edit in progress and the selection survive a refresh.
QTableWidgetItem* setCell(QTableWidget& table, int row, int column, const QString& text, bool editable);

/// File dialogs that start where the last one ended. Empty if cancelled.
QStringList chooseFiles(QWidget* parent, const QString& title, const QString& filter = {});
QString chooseFile(QWidget* parent, const QString& title, const QString& filter = {});
QString chooseFolder(QWidget* parent, const QString& title);
/// Adds the chosen filter's ending if the name has none.
QString chooseOutput(QWidget* parent, const QString& title, const QString& suggestion, const QStringList& filters);

/// The local files and folders of a drag.
QStringList droppedFiles(const QDropEvent& event);

void showProblem(QWidget* parent, const QString& message);

/// What a term means, in a biologist's words; empty for a text that holds none of the terms.
QString explain(const QString& term);

}
