#include "views/setup/PathField.h"

#include "views/common/Widgets.h"

#include <QFileInfo>

namespace fitcanyon {

PathField::PathField(const QString& title, QString whenEmpty, QWidget* parent)
    : QWidget(parent),
      m_whenEmpty(std::move(whenEmpty)),
      m_name(plainLabel()),
      m_clear(actionButton("Clear", this, [this] { emit chosen({}); }))
{
    const auto choose = [this, title] {
        if (const QString path = chooseFile(this, title); !path.isEmpty())
            emit chosen(path);
    };
    setLayout(rowOf({m_name, m_clear, actionButton("Choose…", this, choose)}, 0));
}

void PathField::setPath(const QString& path)
{
    m_name->setText(path.isEmpty() ? m_whenEmpty : QFileInfo(path).fileName());
    m_name->setToolTip(plainTooltip(path));
    m_clear->setVisible(!path.isEmpty());
}

}
