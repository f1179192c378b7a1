#include "views/common/ResultTable.h"

#include "model/core/Text.h"
#include "model/formats/TextWriter.h"
#include "model/project/ProjectFile.h"
#include "views/common/JobBar.h"
#include "views/common/Widgets.h"
#include "views/document/Document.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>

namespace fitcanyon {
namespace {

/// Writes rows, with a heading, in the order shown. Empty `shownRows` means all.
void forEachTsvLine(const LazyTable& table, const std::vector<uint32_t>* order,
                    const std::vector<std::pair<int, int>>& shownRows, bool simulated, const Progress& progress,
                    const std::function<void(const QByteArray&)>& write)
{
    write(tsvHeading(table.columns, simulated));
    const int count = int(order ? order->size() : table.rows);
    for (const auto& [first, last] : shownRows.empty() ? std::vector{std::pair(0, count - 1)} : shownRows) {
        for (int row = first; row <= last; ++row) {
            if (row % 1024 == 0)
                progress.report(double(row) / count);
            QVariantList cells;
            for (int column = 0; column < table.columns.size(); ++column)
                cells << table.cell(order ? (*order)[row] : row, column);
            write(tsvLine(cells));
        }
    }
}

}

void ResultModel::show(const LazyTable& table, std::shared_ptr<const std::vector<uint32_t>> order)
{
    beginResetModel();
    m_table = table;
    m_order = std::move(order);
    endResetModel();
}

int ResultModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_order ? m_order->size() : m_table.rows);
}

int ResultModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_table.columns.size());
}

QVariant ResultModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::TextAlignmentRole && role != Qt::ToolTipRole))
        return {};
    const QVariant cell = m_table.cell(sourceRow(index.row()), index.column());
    const bool isText = cell.typeId() == QMetaType::QString;
    if (role == Qt::TextAlignmentRole)
        return int((isText ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    const QString text = isText ? cell.toString() : formatNumber(cell.toDouble());
    return role == Qt::DisplayRole ? text : text.size() > 30 ? plainTooltip(text) : QVariant();
}

QVariant ResultModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    return role == Qt::DisplayRole ? m_table.columns.value(section)
                                   : plainTooltip(explain(m_table.columns.value(section)));
}

ResultTable::ResultTable(Document* document, QWidget* parent)
    : QWidget(parent), m_document(document), m_view(new QTableView), m_filter(new QLineEdit), m_count(captionLabel({}))
{
    m_view->setModel(&m_model);
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->setAlternatingRowColors(true);
    m_view->setShowGrid(false);
    m_view->setWordWrap(false);
    m_view->setTabKeyNavigation(false);
    m_view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    QHeaderView* header = m_view->horizontalHeader();
    header->setSortIndicatorShown(true);
    header->setHighlightSections(false);
    header->setMaximumSectionSize(380);
    header->setResizeContentsPrecision(30);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &ResultTable::arrange);
    // A click on a heading would otherwise also select a million cells.
    disconnect(header, SIGNAL(sectionPressed(int)), m_view, SLOT(selectColumn(int)));
    for (const auto signal : {&QTableView::clicked, &QTableView::activated})
        connect(m_view, signal, this,
                [this](const QModelIndex& index) { emit rowChosen(m_model.sourceRow(index.row())); });

    m_filter->setPlaceholderText("Filter");
    m_filter->setClearButtonEnabled(true);
    m_filter->setMaximumWidth(220);
    connect(m_filter, &QLineEdit::textChanged, this, &ResultTable::arrange);
    QAction* copy = m_view->addAction("Copy", QKeySequence::Copy, this, &ResultTable::copyRows);
    copy->setShortcutContext(Qt::WidgetShortcut);
    m_view->addAction("Export as TSV…", this, &ResultTable::exportRows);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(&m_writing, &Job::failed, this, [this](const QString& message) { showProblem(this, message); });

    m_tools = widgetOf(rowOf({m_filter, m_count, Stretch(), new JobBar(&m_arranging), new JobBar(&m_writing),
                              actionButton("Copy", this, [this] { copyRows(); }),
                              actionButton("Export table…", this, [this] { exportRows(); })}));
    setLayout(columnOf({m_tools, m_view}, 1));
}

void ResultTable::setCompact()
{
    m_tools->hide();
    m_view->horizontalHeader()->setStretchLastSection(true);
}

void ResultTable::setTable(const LazyTable& table)
{
    const bool isAlike = table.columns == m_model.table().columns;
    m_model.show(table, nullptr);
    m_view->resizeColumnsToContents();
    if (!isAlike) {
        m_view->horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
        m_filter->clear();
    }
    arrange();
}

void ResultTable::arrange()
{
    const LazyTable table = m_model.table();
    const int sorted = m_view->horizontalHeader()->sortIndicatorSection();
    const int column = sorted < table.columns.size() ? sorted : -1;
    const auto show = [this, table](const std::shared_ptr<const std::vector<uint32_t>>& order) {
        m_model.show(table, order);
        const auto shown = size_t(m_model.rowCount());
        m_count->setText((shown < table.rows ? formatCount(double(shown)) + " of " : QString())
                         + countOf(double(table.rows), "row"));
    };
    if (column < 0 && m_filter->text().isEmpty()) {
        m_arranging.cancel();
        return show(nullptr);
    }
    m_arranging.start(
        [table, column, filter = m_filter->text().trimmed(),
         order = m_view->horizontalHeader()->sortIndicatorOrder()](const JobContext& job) {
            return std::make_shared<const std::vector<uint32_t>>(
                arrangeRows(table, filter, column, order == Qt::DescendingOrder, job.progress.part(0, 1, "Sorting")));
        },
        show);
}

void ResultTable::copyRows()
{
    std::vector<std::pair<int, int>> rows;
    for (const QItemSelectionRange& range : m_view->selectionModel()->selection())
        rows.emplace_back(range.top(), range.bottom());
    std::ranges::sort(rows);
    m_writing.start(
        [table = m_model.table(), order = m_model.order(), rows,
         simulated = m_document->project().simulated](const JobContext& job) {
            QByteArray text;
            forEachTsvLine(table, order.get(), rows, simulated, job.progress.part(0, 1, "Copying"),
                           [&](const QByteArray& line) { text += line; });
            return QString(text);
        },
        [](const QString& text) { QApplication::clipboard()->setText(text); });
}

void ResultTable::exportRows()
{
    QString path = chooseOutput(this, "Export table", "table", {"Tab-separated text (*.tsv)"});
    if (path.isEmpty())
        return;
    m_writing.start(
        [table = m_model.table(), order = m_model.order(), path,
         project = m_document->project()](const JobContext& job) {
            refuseToOverwriteInput(project, path);
            TextWriter file(path);
            forEachTsvLine(table, order.get(), {}, project.simulated, job.progress.part(0, 1, "Exporting"),
                           [&](const QByteArray& line) { file.write(line.data()); });
            file.commit();
            return path;
        },
        [this](const QString& written) { emit m_document->notice("Wrote " + written); });
}

}
