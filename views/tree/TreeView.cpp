#include "views/tree/TreeView.h"

#include "views/common/Widgets.h"

#include <QMouseEvent>
#include <QToolTip>

namespace fitcanyon {
namespace {

constexpr double smallestReadableZoom = 0.68;

}

TreeView::TreeView(QWidget* parent) : QWidget(parent)
{
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(240, 140);
    setAccessibleName("Decision tree");
}

void TreeView::setTree(const Tree& tree, const TreeFigure::Options& options)
{
    const QSet<QString> collapsed = m_options.collapsed;
    const bool pathChanged = options.highlight.nodePath != m_options.highlight.nodePath;
    m_fits |= options.layout != m_options.layout;
    m_options = options;
    m_options.collapsed = collapsed;
    m_figure = std::make_unique<TreeFigure>(tree, m_options);
    rearrange();
    if (pathChanged && options.highlight.nodePath)
        reveal(*options.highlight.nodePath);
}

void TreeView::clear(const QString& hint)
{
    m_figure.reset();
    m_arrangement = {};
    m_hint = hint;
    update();
}

void TreeView::fitToView()
{
    m_fits = true;
    rearrange();
}

void TreeView::rearrange()
{
    if (!m_figure)
        return;
    m_arrangement = m_figure->arrange(width(), smallestReadableZoom);
    if (m_fits) {
        const QSizeF size = m_arrangement.size;
        m_zoom =
            std::min({width() / size.width(),
                      std::max(height() / size.height(), m_arrangement.isOutline ? 1 : smallestReadableZoom), 1.25});
        m_offset = {m_arrangement.isOutline ? 0 : (width() - size.width() * m_zoom) / 2,
                    std::max(height() - size.height() * m_zoom, 0.0) / 2};
    }
    update();
}

QRectF TreeView::boxOf(const QString& path) const
{
    const auto item = std::ranges::find(m_arrangement.items, m_figure ? m_figure->tree().find(path) : -1,
                                        &TreeFigure::Arrangement::Item::node);
    return item == m_arrangement.items.end()
        ? QRectF()
        : QRectF(item->box.topLeft() * m_zoom + m_offset, item->box.size() * m_zoom);
}

void TreeView::reveal(const QString& path)
{
    if (const QRectF box = boxOf(path); !box.isEmpty() && !QRectF(rect()).contains(box)) {
        m_offset += QPointF(box.right() > width() || box.left() < 0 ? width() / 2.0 - box.center().x() : 0,
                            height() / 2.0 - box.center().y());
        m_fits = false;
    }
}

std::optional<QString> TreeView::pathAt(const QPointF& point) const
{
    const auto* item = m_arrangement.itemAt((point - m_offset) / m_zoom);
    return item ? std::optional(m_figure->tree().nodes[item->node].path) : std::nullopt;
}

void TreeView::toggle(const QString& path)
{
    if (!m_options.collapsed.remove(path))
        m_options.collapsed << path;
    setTree(Tree(m_figure->tree()), m_options);
}

void TreeView::zoomAt(const QPointF& point, double factor)
{
    const double zoom = std::clamp(m_zoom * factor, 0.05, 4.0);
    m_offset = point - (point - m_offset) * zoom / m_zoom;
    m_zoom = zoom;
    m_fits = false;
    update();
}

bool TreeView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto path = pathAt(help->pos());
    const int node = path ? m_figure->tree().find(*path) : -1;
    const QString more = node < 0 || m_figure->tree().nodes[node].isLeaf()
        ? QString()
        : '\n' + explain("bits") + "\nDouble-click to collapse or expand.";
    QToolTip::showText(help->globalPos(),
                       node < 0 ? QString() : plainTooltip(m_figure->describe(node) + "\n\n" + explain("ρ") + more),
                       this);
    return true;
}

void TreeView::paintEvent(QPaintEvent*)
{
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.faint);
    if (!m_figure)
        return painter.drawText(rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap, m_hint);
    painter.translate(m_offset);
    painter.scale(m_zoom, m_zoom);
    m_figure->paint(painter, m_arrangement, {-m_offset / m_zoom, QSizeF(size()) / m_zoom}, theme);
}

void TreeView::resizeEvent(QResizeEvent*)
{
    rearrange();
}

void TreeView::wheelEvent(QWheelEvent* event)
{
    zoomAt(event->position(), std::pow(1.0015, event->angleDelta().y()));
}

void TreeView::mousePressEvent(QMouseEvent* event)
{
    m_pressedAt = event->position();
    m_offsetAtPress = m_offset;
}

void TreeView::mouseMoveEvent(QMouseEvent* event)
{
    if (const QPointF moved = event->position() - m_pressedAt; moved.manhattanLength() > 3) {
        m_offset = m_offsetAtPress + moved;
        m_fits = false;
        update();
    }
}

void TreeView::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_figure && (event->position() - m_pressedAt).manhattanLength() <= 3)
        emit nodePicked(pathAt(event->position()));
}

void TreeView::mouseDoubleClickEvent(QMouseEvent* event)
{
    const auto path = pathAt(event->position());
    path ? toggle(*path) : fitToView();
}

void TreeView::keyPressEvent(QKeyEvent* event)
{
    if (!m_figure)
        return QWidget::keyPressEvent(event);
    const QString path = m_options.highlight.nodePath.value_or(QString());
    const auto moveTo = [&](const QString& target) {
        if (!boxOf(target).isEmpty())
            emit nodePicked(m_options.highlight.nodePath ? target : QString());
    };
    switch (event->key()) {
    case Qt::Key_Left:
        return moveTo(path.left(path.size() - 1));
    case Qt::Key_Right:
        return moveTo(path + 'H');
    case Qt::Key_Up:
    case Qt::Key_Down:
        return moveTo(path.left(path.size() - 1) + (event->key() == Qt::Key_Up ? 'H' : 'L'));
    case Qt::Key_Space:
        return toggle(path);
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Minus:
        return zoomAt(rect().center(), event->key() == Qt::Key_Minus ? 0.8 : 1.25);
    default:
        QWidget::keyPressEvent(event);
    }
}

}
