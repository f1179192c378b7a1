#include "app/StartPage.h"

#include "views/common/Widgets.h"

#include <QCommandLinkButton>
#include <QDir>
#include <QListWidget>

namespace fitcanyon {

StartPage::StartPage(QWidget* parent)
    : QWidget(parent), m_recentHeading(headingLabel("Recent projects")), m_recent(new QListWidget)
{
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/fitcanyon.png").pixmap(64));
    QLabel* title = headingLabel("FitCanyon");
    QFont large = title->font();
    large.setPointSizeF(2.2 * large.pointSizeF());
    title->setFont(large);
    const auto choice = [this](const char* name, const QString& text, const QString& description,
                               const std::function<void()>& action) {
        auto* button = new QCommandLinkButton(text, description);
        button->setObjectName(name);
        button->setIcon({});
        connect(button, &QCommandLinkButton::clicked, this, action);
        return button;
    };
    m_recent->setObjectName("recent");
    m_recent->setAccessibleName("Recent projects");
    m_recent->setMaximumHeight(140);
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_recent, signal, this,
                [this](const QListWidgetItem* item) { emit openRequested(item->data(Qt::UserRole).toString()); });

    QWidget* column = widgetOf(columnOf(
        {Stretch(),
         rowOf({logo, columnOf({title, plainLabel("Which bases of a genome matter, in which cell type, and why.")})},
               1),
         choice("example", "Try the example",
                "A simulated genome with both models fitted, in a few seconds. Needs no files and no network.",
                [this] { emit exampleRequested(); }),
         choice("public", "Human (hg19) from public data",
                "The published scores, or either model fitted on ENCODE and Roadmap. Needs the network.",
                [this] { emit publicDataRequested(); }),
         choice("new", "New project",
                "From your own peaks, chromatin states and signals, for any species. Or just drop them here.",
                [this] { emit newRequested(); }),
         choice("open", "Open a project", "Carry on with a saved one.", [this] { emit openRequested({}); }),
         m_recentHeading, m_recent, Stretch()}));
    column->setFixedWidth(640);
    column->layout()->setSpacing(10);
    setLayout(rowOf({Stretch(), column, Stretch()}));
}

void StartPage::setRecent(const QStringList& paths)
{
    m_recent->clear();
    for (const QString& path : paths)
        (new QListWidgetItem(
             QFileInfo(path).completeBaseName() + "  —  " + QDir::toNativeSeparators(QFileInfo(path).path()), m_recent))
            ->setData(Qt::UserRole, path);
    m_recentHeading->setVisible(!paths.isEmpty());
    m_recent->setVisible(!paths.isEmpty());
}

}
