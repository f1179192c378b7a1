#pragma once

#include "views/locus/LocusSession.h"

#include <QAbstractScrollArea>

namespace fitcanyon {

/// The tracks on screen, with IGV's habits: drag or arrow keys pan, the wheel zooms, and a sweep on the ruler selects.
class LocusCanvas : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit LocusCanvas(LocusSession* session, QWidget* parent = nullptr);

    /// In the viewport's coordinates; empty for a track that is not shown.
    QRectF areaOf(const QString& trackId) const;
    QString tooltipAt(const QPointF& point) const;

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    enum class Gesture { None, Pan, Sweep, Ideogram, Resize, Reorder };

    struct Spot {
        const LocusTrack* track = nullptr;
        double depth = 0;
        bool isAtLowerEdge = false;
    };

    Spot spotAt(const QPointF& point) const;
    Gesture gestureAt(const QPointF& point) const;
    Region baseAt(double x) const;
    void click(const QPointF& point);
    void fitScrollBar();
    void paintMarks(QPainter& painter, const Theme& theme) const;

    LocusSession& m_session;
    Gesture m_gesture = Gesture::None;
    bool m_hasMoved = false;
    QPointF m_pressedAt;
    QPointF m_pointer;
    QString m_grabbedTrack;
    double m_legendHeight = 0;
};

void chooseTrackColor(LocusSession& session, const QString& trackId, QWidget* parent);

}
