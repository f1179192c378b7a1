#include "views/locus/SidePanels.h"

#include "model/genome/Locus.h"
#include "views/common/Widgets.h"

#include <QHeaderView>
#include <QTableWidget>

namespace fitcanyon {
namespace {

class BookmarkPanel : public QWidget {
public:
    explicit BookmarkPanel(LocusSession* session) : m_session(*session), m_table(new QTableWidget(0, 2))
    {
        m_table->setObjectName("bookmarks");
        m_table->setAccessibleName("Bookmarks");
        m_table->setHorizontalHeaderLabels({"Locus", "Note"});
        m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        m_table->verticalHeader()->hide();
        m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
        m_table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed
                                 | QAbstractItemView::AnyKeyPressed);
        m_table->setTabKeyNavigation(false);
        setLayout(columnOf({plainLabel("Ctrl+D bookmarks the selection or the view. Click one to go there; "
                                       "double-click its note to write in it."),
                            m_table,
                            rowOf({actionButton("Add", this, [this] { addBookmark(m_session); }),
                                   actionButton("Remove", this, [this] { removeSelected(); })})},
                           1));
        layout()->setContentsMargins(8, 8, 8, 8);

        for (const auto signal : {&QTableWidget::cellClicked, &QTableWidget::cellActivated})
            connect(m_table, signal, this, &BookmarkPanel::goToRow);
        connect(m_table, &QTableWidget::cellChanged, this, [this](int row) {
            m_session.document().edit(
                "Edit a note", [&](Project& project) { project.bookmarks[row].note = m_table->item(row, 1)->text(); });
        });
        connect(&session->document(), &Document::changed, this, &BookmarkPanel::refresh);
        refresh();
    }

private:
    void goToRow(int row)
    {
        try {
            if (m_session.isReady())
                m_session.goTo(m_session.workspace().data->findLocus(m_table->item(row, 0)->text()));
        } catch (const Error& error) {
            showProblem(this, error.message());
        }
    }

    void removeSelected()
    {
        const std::vector<int> rows = selectedRows(*m_table);
        if (!rows.empty())
            m_session.document().edit("Remove bookmarks",
                                      [&](Project& project) { eraseRows(project.bookmarks, rows); });
    }

    void refresh()
    {
        const QSignalBlocker blocker(m_table);
        const std::vector<Bookmark>& bookmarks = m_session.document().project().bookmarks;
        m_table->setRowCount(int(bookmarks.size()));
        for (int row = 0; row < m_table->rowCount(); ++row) {
            setCell(*m_table, row, 0, bookmarks[row].locus, false)->setToolTip(plainTooltip(bookmarks[row].locus));
            setCell(*m_table, row, 1, bookmarks[row].note, true);
        }
    }

    LocusSession& m_session;
    QTableWidget* m_table;
};

}

QWidget* makeBookmarkPanel(LocusSession* session)
{
    return new BookmarkPanel(session);
}

void addBookmark(LocusSession& session)
{
    if (!session.isReady())
        return;
    const QString locus = session.genome().describe(session.selection().value_or(session.view().region()));
    session.document().edit("Add a bookmark", [&](Project& project) { project.bookmarks.push_back({locus, {}}); });
}

}
