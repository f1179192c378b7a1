#include "views/locus/LocusCanvas.h"

#include "model/core/Text.h"
#include "views/common/Widgets.h"

#include <QColorDialog>
#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>
#include <QTimer>
#include <QToolTip>

namespace fitcanyon {

LocusCanvas::LocusCanvas(LocusSession* session, QWidget* parent) : QAbstractScrollArea(parent), m_session(*session)
{
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName("Score tracks");
    // Always there, or its coming and going would change the scale.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setMinimumSize(420, 160);
    verticalScrollBar()->setSingleStep(24);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    for (const auto signal : {&LocusSession::viewChanged, &LocusSession::tracksChanged, &LocusSession::selectionChanged,
                              &LocusSession::pickChanged})
        connect(session, signal, viewport(), qOverload<>(&QWidget::update));

    // Tracks arrive one by one, and a repaint for each would take a core from those still loading.
    auto* nextFrame = new QTimer(this);
    nextFrame->setSingleShot(true);
    nextFrame->setInterval(16);
    connect(nextFrame, &QTimer::timeout, viewport(), qOverload<>(&QWidget::update));
    connect(session, &LocusSession::loaded, this, [this, nextFrame] {
        if (!m_session.isLoading()) {
            nextFrame->stop();
            viewport()->update();
        } else if (!nextFrame->isActive()) {
            nextFrame->start();
        }
    });
}

void LocusCanvas::fitScrollBar()
{
    const double room = viewport()->height() - LocusScene::headerHeight;
    verticalScrollBar()->setPageStep(int(room));
    verticalScrollBar()->setRange(
        0, std::max(int(m_session.scene().tracksHeight(m_session.view()) + m_legendHeight + 8 - room), 0));
}

QRectF LocusCanvas::areaOf(const QString& trackId) const
{
    const Viewport& view = m_session.view();
    for (const auto& [track, top, trackHeight] : m_session.scene().rows(view)) {
        if (track->id == trackId)
            return {view.left, LocusScene::headerHeight + top - verticalScrollBar()->value(), view.width, trackHeight};
    }
    return {};
}

LocusCanvas::Spot LocusCanvas::spotAt(const QPointF& point) const
{
    const double y = point.y() - LocusScene::headerHeight + verticalScrollBar()->value();
    for (const auto& [track, top, trackHeight] : m_session.scene().rows(m_session.view())) {
        if (point.y() >= LocusScene::headerHeight && y >= top && y < top + trackHeight + LocusScene::trackGap)
            return {track, (y - top) / trackHeight, y >= top + trackHeight};
    }
    return {};
}

LocusCanvas::Gesture LocusCanvas::gestureAt(const QPointF& point) const
{
    if (!m_session.isReady())
        return Gesture::None;
    if (point.x() >= m_session.view().left)
        return point.y() < LocusScene::ideogramHeight ? Gesture::Ideogram
            : point.y() < LocusScene::headerHeight    ? Gesture::Sweep
                                                      : Gesture::Pan;
    const Spot spot = spotAt(point);
    return !spot.track ? Gesture::None : spot.isAtLowerEdge ? Gesture::Resize : Gesture::Reorder;
}

Region LocusCanvas::baseAt(double x) const
{
    const Region shown = m_session.view().region();
    const auto position = Position(std::clamp<double>(m_session.view().position(x), shown.start, shown.end - 1));
    return {shown.chromosome, position, position + 1};
}

QString LocusCanvas::tooltipAt(const QPointF& point) const
{
    const Spot spot = spotAt(point);
    switch (gestureAt(point)) {
    case Gesture::Ideogram:
        return "Click or drag to move along the chromosome.";
    case Gesture::Sweep:
        return m_session.genome().describe(baseAt(point.x())) + "\nDrag to select a range.";
    case Gesture::Reorder: {
        const QString cellType = spot.track->isHeatmap ? spot.track->cellTypeAt(spot.depth) : QString();
        return cellType.isEmpty()
            ? spot.track->title + '\n' + spot.track->subtitle + "\nDrag to move it; right-click for more."
            : m_session.workspace().project.cellType(cellType).title() + "\nClick to pin it as a track.";
    }
    case Gesture::Pan:
        if (const QString value = spot.track
                ? spot.track->describe(m_session.scene().dataOf(*spot.track), m_session.view(),
                                       baseAt(point.x()).start + 0.5, spot.depth)
                : "";
            !value.isEmpty())
            return spot.track->title + " at " + m_session.genome().describe(baseAt(point.x())) + '\n' + value;
        return {};
    default:
        return {};
    }
}

bool LocusCanvas::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTooltip(tooltipAt(help->pos())), viewport());
    return true;
}

void LocusCanvas::paintMarks(QPainter& painter, const Theme& theme) const
{
    const Viewport& view = m_session.view();
    const auto shade = [&](const Region& region, QColor color, int alpha, double top) {
        color.setAlpha(alpha);
        const double left = view.clippedX(region.start);
        if (region.overlaps(view.region()))
            painter.fillRect(QRectF(left, top, std::max(view.clippedX(region.end) - left, 1.0), viewport()->height()),
                             color);
    };
    if (const auto& selection = m_session.selection())
        shade(*selection, QColor(0x2F6FBA), 45, LocusScene::ideogramHeight);
    if (const auto& picked = m_session.picked())
        shade(picked->base, theme.highlight, view.basesPerUnit() > 0.3 ? 200 : 70, LocusScene::headerHeight - 6);
    if (m_gesture == Gesture::Reorder && m_hasMoved)
        painter.fillRect(QRectF(0, m_pointer.y() - 1, viewport()->width(), 2), theme.highlight);
    if (m_session.isLoading())
        paintText(painter, {0, 0, view.left - 10, LocusScene::ideogramHeight}, Qt::AlignRight, "loading…", theme.faint,
                  figureFont(false, 10));
}

void LocusCanvas::paintEvent(QPaintEvent*)
{
    const Theme& theme = Theme::current();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.background);
    if (!m_session.isReady()) {
        painter.setPen(theme.faint);
        const bool isReading = !m_session.document().data() && m_session.document().readingProblem().isEmpty();
        return painter.drawText(viewport()->rect(), Qt::AlignCenter,
                                isReading ? "Reading the project's files…"
                                          : "There is nothing to show yet. Add files on the Data tab.");
    }
    const LocusScene& scene = m_session.scene();
    const Viewport& view = m_session.view();
    scene.paintHeader(painter, view, theme);

    const double top = verticalScrollBar()->value();
    const double bottom = top + viewport()->height() - LocusScene::headerHeight;
    painter.save();
    painter.setClipRect(QRectF(0, LocusScene::headerHeight, viewport()->width(), viewport()->height()));
    painter.translate(0, LocusScene::headerHeight - top);
    scene.paintTracks(painter, view, theme, top, bottom);
    if (const double end = scene.tracksHeight(view); end < bottom)
        m_legendHeight =
            paintLegend(&painter, {6, end + 4}, viewport()->width() - 12, scene.legend(view, theme), theme);
    painter.restore();
    paintMarks(painter, theme);
    fitScrollBar();
}

void LocusCanvas::resizeEvent(QResizeEvent*)
{
    m_session.setWidth(viewport()->width());
}

void LocusCanvas::wheelEvent(QWheelEvent* event)
{
    const QPoint turn = event->angleDelta();
    const Viewport& view = m_session.view();
    if (!m_session.isReady() || event->position().x() < view.left || event->modifiers() & Qt::ShiftModifier)
        return verticalScrollBar()->setValue(verticalScrollBar()->value() - (turn.x() + turn.y()) / 2);
    if (std::abs(turn.x()) > std::abs(turn.y()))
        m_session.pan(-turn.x() * view.basesPerUnit());
    else
        m_session.zoom(std::pow(1.5, turn.y() / 120.0), view.position(event->position().x()));
}

void LocusCanvas::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::BackButton || event->button() == Qt::ForwardButton)
        m_session.go(event->button() == Qt::BackButton);
    m_gesture = event->button() == Qt::LeftButton ? gestureAt(event->position()) : Gesture::None;
    m_pressedAt = m_pointer = event->position();
    m_hasMoved = false;
    const Spot spot = spotAt(m_pressedAt);
    m_grabbedTrack = spot.track ? spot.track->id : QString();
    if (m_gesture == Gesture::Ideogram)
        mouseMoveEvent(event);
}

void LocusCanvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF point = event->position();
    const Viewport& view = m_session.view();
    if (m_gesture == Gesture::None || !m_session.isReady()) {
        const Gesture offered = gestureAt(point);
        viewport()->setCursor(offered == Gesture::Resize      ? Qt::SizeVerCursor
                                  : offered == Gesture::Sweep ? Qt::IBeamCursor
                                                              : Qt::ArrowCursor);
        // Values follow the pointer once a tooltip is up.
        if (QToolTip::isVisible())
            QToolTip::showText(event->globalPosition().toPoint(), plainTooltip(tooltipAt(point)), viewport());
        return;
    }
    m_hasMoved |= (point - m_pressedAt).manhattanLength() > 3 || m_gesture == Gesture::Ideogram;
    if (!m_hasMoved)
        return;
    const QPointF moved = point - std::exchange(m_pointer, point);
    if (m_gesture == Gesture::Pan) {
        verticalScrollBar()->setValue(verticalScrollBar()->value() - int(moved.y()));
        m_session.pan(-moved.x() * view.basesPerUnit());
    } else if (m_gesture == Gesture::Ideogram) {
        m_session.pan((point.x() - view.left) / view.width * m_session.genome().length(view.chromosome)
                      - (view.start + view.end) / 2);
    } else if (m_gesture == Gesture::Sweep) {
        m_session.select(Region{view.chromosome, baseAt(std::min(point.x(), m_pressedAt.x())).start,
                                baseAt(std::max(point.x(), m_pressedAt.x())).end});
    } else if (m_gesture == Gesture::Resize) {
        const int height = std::max(int(areaOf(m_grabbedTrack).height() + moved.y()), 12);
        m_session.changeState([&](LocusState& state) { state.settingsOf(m_grabbedTrack).height = height; });
    }
    viewport()->update();
}

void LocusCanvas::click(const QPointF& point)
{
    const Spot spot = spotAt(point);
    const QString cellType = spot.track ? spot.track->cellTypeAt(spot.depth) : QString();
    if (m_gesture == Gesture::Sweep)
        m_session.select({});
    else if (m_gesture == Gesture::Pan)
        m_session.pick({baseAt(point.x()), cellType, cellType.isEmpty()});
    else if (m_gesture == Gesture::Reorder && spot.track && spot.track->isHeatmap && !cellType.isEmpty())
        m_session.togglePin(spot.track->model.value_or(ScoreModel::FitCons), cellType);
}

void LocusCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (!m_hasMoved && m_session.isReady()) {
        click(event->position());
    } else if (m_gesture == Gesture::Reorder) {
        const auto rows = m_session.scene().rows(m_session.view());
        const auto below = std::ranges::find_if(rows, [&](const LocusScene::Row& row) {
            return areaOf(row.track->id).center().y() > event->position().y();
        });
        m_session.moveTrack(m_grabbedTrack, below == rows.end() ? QString() : below->track->id);
    }
    m_gesture = Gesture::None;
    viewport()->update();
}

void LocusCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (gestureAt(event->position()) == Gesture::Pan)
        m_session.zoom(3, m_session.view().position(event->position().x()));
}

void LocusCanvas::keyPressEvent(QKeyEvent* event)
{
    const Viewport& view = m_session.view();
    const int key = m_session.isReady() ? event->key() : 0;
    const double direction = key == Qt::Key_Left || key == Qt::Key_Home ? -1 : 1;
    if ((key == Qt::Key_Left || key == Qt::Key_Right) && event->modifiers() & Qt::AltModifier)
        m_session.go(key == Qt::Key_Left);
    else if (key == Qt::Key_Left || key == Qt::Key_Right || key == Qt::Key_Home || key == Qt::Key_End)
        m_session.pan(direction
                      * std::round((view.end - view.start) * (key == Qt::Key_Home || key == Qt::Key_End ? 1 : 0.1)));
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        m_session.zoom(key == Qt::Key_Minus ? 0.5 : 2, (view.start + view.end) / 2);
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        m_session.pick({baseAt(view.left + view.width / 2), {}, true});
    else if (key == Qt::Key_Escape)
        m_session.select({});
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void LocusCanvas::contextMenuEvent(QContextMenuEvent* event)
{
    const Spot spot = spotAt(event->pos());
    if (!spot.track)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QString id = spot.track->id;
    if (const QString cellType = spot.track->cellTypeAt(spot.depth); spot.track->model && !cellType.isEmpty()) {
        const ScoreModel model = spot.track->model.value_or(ScoreModel::FitCons);
        const bool isPinned = m_session.state().pinned.contains(scoreTrackId(model, cellType));
        menu->addAction((isPinned ? "Unpin " : "Pin ") + QString(cellType).replace('&', "&&"), this,
                        [=, this] { m_session.togglePin(model, cellType); });
    }
    menu->addAction("Hide this track", this, [=, this] {
        m_session.changeState([&](LocusState& state) { state.settingsOf(id).visible = false; });
    });
    menu->addAction("Colour…", this, [=, this] { chooseTrackColor(m_session, id, this); });
    menu->addAction("Usual height and colour", this,
                    [=, this] { m_session.changeState([&](LocusState& state) { state.settingsOf(id) = {id}; }); });
    menu->popup(event->globalPos());
}

void chooseTrackColor(LocusSession& session, const QString& trackId, QWidget* parent)
{
    if (const QColor color = QColorDialog::getColor(Theme::current().score, parent, "Track colour"); color.isValid())
        session.changeState([&](LocusState& state) { state.settingsOf(trackId).color = color.name(); });
}

}
