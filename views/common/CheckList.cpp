#include "views/common/CheckList.h"

#include <QMenu>
#include <QPushButton>
#include <QWidgetAction>

namespace fitcanyon {

CheckList::CheckList(QWidget* parent) : QListWidget(parent)
{
    setSelectionMode(ExtendedSelection);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::itemChanged, this, [this](QListWidgetItem* changed) {
        QSignalBlocker blocker(this);
        for (QListWidgetItem* other : changed->isSelected() ? selectedItems() : QList<QListWidgetItem*>())
            other->setCheckState(changed->checkState());
        blocker.unblock();
        emit ticksChanged();
    });
}

void CheckList::setNames(const QStringList& names, const QStringList& ticked, const QStringList& labels)
{
    const QSignalBlocker blocker(this);
    while (count() > names.size())
        delete takeItem(count() - 1);
    const QSet<QString> isTicked(ticked.begin(), ticked.end());
    for (int row = 0; row < names.size(); ++row) {
        QListWidgetItem* entry = row < count() ? item(row) : new QListWidgetItem(this);
        entry->setText(labels.value(row, names[row]));
        entry->setData(Qt::UserRole, names[row]);
        entry->setCheckState(isTicked.contains(names[row]) ? Qt::Checked : Qt::Unchecked);
    }
}

QStringList CheckList::ticked() const
{
    QStringList names;
    for (int row = 0; row < count(); ++row) {
        if (item(row)->checkState() == Qt::Checked)
            names << item(row)->data(Qt::UserRole).toString();
    }
    return names;
}

QPushButton* tickMenuButton(const QString& text, const std::function<void(CheckList&)>& fill,
                            const std::function<void(const QStringList&)>& apply)
{
    auto* button = new QPushButton(text);
    auto* menu = new QMenu(button);
    auto* list = new CheckList;
    list->setMinimumSize(300, 280);
    auto* holder = new QWidgetAction(menu);
    holder->setDefaultWidget(list);
    menu->addAction(holder);
    button->setMenu(menu);
    const auto before = std::make_shared<QStringList>();
    QObject::connect(menu, &QMenu::aboutToShow, list, [=] {
        fill(*list);
        *before = list->ticked();
        list->setFocus();
    });
    QObject::connect(menu, &QMenu::aboutToHide, list,
                     [=] { list->ticked() == *before ? void() : apply(list->ticked()); });
    return button;
}

}
