#include "app/HelpWindow.h"

#include "model/core/OutputFile.h"
#include "views/common/Widgets.h"

#include <QDialog>
#include <QListWidget>
#include <QMessageBox>
#include <QTextBrowser>

namespace fitcanyon {
namespace {

class ManualBrowser : public QTextBrowser {
public:
    /// Markdown cannot give an image's width, and the screenshots are wider than the page.
    QVariant loadResource(int type, const QUrl& name) override
    {
        if (type != QTextDocument::ImageResource)
            return QTextBrowser::loadResource(type, name);
        QImage image = QImage(":/docs/images/" + name.fileName())
                           .scaledToWidth(int(760 * devicePixelRatio()), Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatio());
        return image;
    }
};

}

void showManual(QWidget* parent)
{
    auto* pages = new QListWidget;
    auto* browser = new ManualBrowser;
    browser->setOpenExternalLinks(true);
    browser->document()->setDocumentMargin(16);
    for (const char* name : {"tour", "public-data", "your-data", "views", "comparisons", "methods", "commands",
                             "formats", "reading", "genes", "performance", "installing", "architecture", "changelog"}) {
        const QString path = QString(":/docs/%1.md").arg(name);
        (new QListWidgetItem(QString(readFile(path)).section('\n', 0, 0).mid(2), pages))
            ->setData(Qt::UserRole, QUrl("qrc" + path));
    }
    pages->setFixedWidth(pages->sizeHintForColumn(0) + 20);
    pages->setAccessibleName("Pages");
    QObject::connect(pages, &QListWidget::currentItemChanged, browser,
                     [browser](const QListWidgetItem* item) { browser->setSource(item->data(Qt::UserRole).toUrl()); });
    pages->setCurrentRow(0);

    auto* window = new QDialog(parent);
    window->setObjectName("manual");
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setWindowTitle("FitCanyon manual");
    window->setLayout(rowOf({pages, browser}, 1));
    window->resize(pages->width() + 840, 660);
    window->show();
}

void showAbout(QWidget* parent)
{
    QMessageBox::about(parent, "About FitCanyon",
                       "<h3>FitCanyon " FITCANYON_VERSION "</h3><p>Free software under the GNU GPL, version 3 or "
                       "later.</p><p>Please cite the methods that it implements:</p>"
                       "<p>FitCons2: Gulko and Siepel 2019, <i>Nature Genetics</i> 51:335–342.<br>GenoCanyon: Lu et "
                       "al. 2015, <i>Scientific Reports</i> 5:10576.</p>");
}

}
