#include "views/download/DownloadsWindow.h"

#include "model/core/Text.h"
#include "model/project/Catalogue.h"
#include "model/remote/DownloadCache.h"
#include "views/common/JobBar.h"
#include "views/common/Widgets.h"
#include "views/document/Document.h"
#include "views/download/DownloadDialog.h"

#include <QDir>
#include <QHeaderView>
#include <QMessageBox>
#include <QPointer>
#include <QTableWidget>

namespace fitcanyon {
namespace {

class DownloadsWindow : public QDialog {
public:
    DownloadsWindow(Document* document, QWidget* parent)
        : QDialog(parent), m_document(document), m_summary(plainLabel()), m_table(new QTableWidget(0, 3))
    {
        setWindowTitle("Downloads");
        setAttribute(Qt::WA_DeleteOnClose);
        m_table->setObjectName("downloads");
        m_table->setHorizontalHeaderLabels({"Address", "State", "On disk"});
        m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
        m_table->verticalHeader()->hide();
        m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
        m_table->setTextElideMode(Qt::ElideMiddle);
        m_table->setWordWrap(false);

        const auto removeSelected = [this] {
            std::vector<CachedDownload> chosen;
            for (const int row : selectedRows(*m_table))
                chosen.push_back(m_listed[row]);
            removeAndList(chosen);
        };
        const auto clear = [this] {
            if (QMessageBox::question(this, "FitCanyon",
                                      "Remove all downloads? Projects that use them will offer to download them again.")
                == QMessageBox::Yes)
                removeAndList(m_listed);
        };
        setLayout(columnOf({m_summary, m_table,
                            rowOf({actionButton("Remove selected", this, removeSelected),
                                   actionButton("Remove all…", this, clear), makeWholeButton(), Stretch(),
                                   new JobBar(&m_job), actionButton("Close", this, [this] { close(); })})},
                           1));
        layout()->setContentsMargins(12, 12, 12, 12);
        resize(900, 460);
        connect(&m_job, &Job::failed, m_summary, &QLabel::setText);
        removeAndList({});
    }

private:
    QWidget* makeWholeButton()
    {
        const bool readsRemotely = m_document && m_document->data() && !m_document->data()->remoteSignals().empty();
        const double bytes = readsRemotely ? estimatedSize(missingDownloads(m_document->project(), true)) : 0;
        QPushButton* button =
            actionButton("Download all conservation (about " + formatBytes(bytes) + ")", this, [this] {
                if (m_document)
                    downloadFor(*m_document, true, parentWidget());
                close();
            });
        button->setToolTip("GenoCanyon can then score the whole genome, and works offline.");
        button->setParent(this);
        button->setVisible(readsRemotely);
        return button;
    }

    void removeAndList(const std::vector<CachedDownload>& unwanted)
    {
        m_job.start(
            [unwanted](const JobContext&) {
                for (const CachedDownload& one : unwanted)
                    removeDownload(one.path);
                return cachedDownloads();
            },
            [this, hasRemoved = !unwanted.empty()](const std::vector<CachedDownload>& listed) {
                showList(listed);
                if (hasRemoved && m_document)
                    m_document->checkFiles();
            });
    }

    void showList(const std::vector<CachedDownload>& listed)
    {
        m_listed = listed;
        m_table->clearSelection();
        m_table->setRowCount(int(listed.size()));
        double total = 0;
        for (int row = 0; const CachedDownload& one : listed) {
            setCell(*m_table, row, 0, addressOfPath(one.path), false)
                ->setToolTip(plainTooltip(addressOfPath(one.path)));
            setCell(*m_table, row, 1, one.describeState(), false);
            setCell(*m_table, row++, 2, formatBytes(one.bytes), false)
                ->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            total += one.bytes;
        }
        m_table->resizeColumnToContents(1);
        m_summary->setText(listed.empty() ? "Nothing has been downloaded. File › Human from Public Data gets some."
                                          : "All your projects share these " + formatBytes(total) + ", in "
                                   + QDir::toNativeSeparators(downloadsFolder()));
    }

    QPointer<Document> m_document;
    QLabel* m_summary;
    QTableWidget* m_table;
    std::vector<CachedDownload> m_listed;
    Job m_job;
};

}

void showDownloads(Document* document, QWidget* parent)
{
    (new DownloadsWindow(document, parent))->show();
}

}
