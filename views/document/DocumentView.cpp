#include "views/document/DocumentView.h"

namespace fitcanyon {

void DocumentView::invalidate()
{
    if (!std::exchange(m_invalid, true))
        QTimer::singleShot(0, this, [this] { isVisible() ? refreshIfInvalid() : void(); });
}

void DocumentView::refreshIfInvalid()
{
    if (std::exchange(m_invalid, false))
        refresh();
}

void DocumentView::refreshNow()
{
    m_invalid = false;
    refresh();
}

void DocumentView::showEvent(QShowEvent* event)
{
    refreshIfInvalid();
    QWidget::showEvent(event);
}

}
