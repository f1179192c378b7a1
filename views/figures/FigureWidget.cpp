#include "views/figures/FigureWidget.h"

#include "views/common/Widgets.h"

#include <QHelpEvent>
#include <QToolTip>

namespace fitcanyon {

FigureWidget::FigureWidget(QWidget* parent) : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumWidth(240);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void FigureWidget::setFigure(std::shared_ptr<const Figure> figure, const QString& hint)
{
    m_figure = std::move(figure);
    m_hint = hint;
    m_painted = {};
    setAccessibleName(m_figure ? m_figure->title() : hint);
    fitHeight();
    update();
}

double FigureWidget::scale() const
{
    return std::min(1.0, width() / m_figure->minimumWidth());
}

void FigureWidget::fitHeight()
{
    setMinimumHeight(m_figure ? int(std::ceil(m_figure->heightFor(width() / scale()) * scale())) : 80);
}

void FigureWidget::resizeEvent(QResizeEvent*)
{
    fitHeight();
}

bool FigureWidget::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_painted = {};
    if (event->type() != QEvent::ToolTip || !m_figure)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTooltip(m_figure->hitAt(QPointF(help->pos()) / scale()).tooltip), this);
    return true;
}

void FigureWidget::paintEvent(QPaintEvent*)
{
    const Theme& theme = Theme::current();
    if (const QSize pixels = size() * devicePixelRatio(); m_painted.size() != pixels) {
        m_painted = QPixmap(pixels);
        m_painted.setDevicePixelRatio(devicePixelRatio());
        m_painted.fill(theme.background);
        QPainter painter(&m_painted);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme.faint);
        if (m_figure) {
            painter.scale(scale(), scale());
            // A short figure is not stretched over a tall pane.
            const double width = this->width() / scale();
            m_figure->paint(painter, {width, std::min(height() / scale(), 1.5 * m_figure->heightFor(width))}, theme);
        } else {
            painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, m_hint);
        }
    }
    QPainter(this).drawPixmap(0, 0, m_painted);
}

void FigureWidget::mousePressEvent(QMouseEvent* event)
{
    if (m_figure && event->button() == Qt::LeftButton)
        emit linkClicked(m_figure->hitAt(event->position() / scale()).link);
}

}
