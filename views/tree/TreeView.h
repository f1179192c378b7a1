#pragma once

#include "views/tree/TreeFigure.h"

#include <QWidget>

namespace fitcanyon {

/// A tree to pan, zoom, collapse and pick nodes from, by mouse or by keyboard.
class TreeView : public QWidget {
    Q_OBJECT

public:
    explicit TreeView(QWidget* parent = nullptr);

    void setTree(const Tree& tree, const TreeFigure::Options& options);
    void clear(const QString& hint);
    /// Until the user pans or zooms, the tree keeps fitting the view.
    void fitToView();
    /// Null while there is no tree.
    const TreeFigure* figure() const { return m_figure.get(); }
    /// In the widget's coordinates; empty for a node that is not shown.
    QRectF boxOf(const QString& path) const;
    double zoom() const { return m_zoom; }

signals:
    /// No path: the user clicked beside the tree.
    void nodePicked(const std::optional<QString>& path);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void rearrange();
    void zoomAt(const QPointF& point, double factor);
    void toggle(const QString& path);
    void reveal(const QString& path);
    std::optional<QString> pathAt(const QPointF& point) const;

    std::unique_ptr<TreeFigure> m_figure;
    TreeFigure::Options m_options;
    TreeFigure::Arrangement m_arrangement;
    QString m_hint;
    bool m_fits = true;
    double m_zoom = 1;
    QPointF m_offset;
    QPointF m_pressedAt;
    QPointF m_offsetAtPress;
};

}
