#pragma once

#include "views/figures/Figure.h"

class QCustomPlot;
class QPicture;

namespace fitcanyon {

/// Axes by QCustomPlot, around an area that the caller paints as plain shapes, which stay vectors in an export.
class AxesCanvas {
public:
    explicit AxesCanvas(const Theme& theme);
    ~AxesCanvas();
    Q_DISABLE_COPY_MOVE(AxesCanvas)

    /// Rows count from the top and columns from the left. Without names, the axis has no labels.
    void setCategories(Qt::Orientation orientation, size_t count, const QStringList& names, bool upright = false);
    void setValues(Qt::Orientation orientation, const QString& title, double low, double high,
                   bool logarithmic = false);
    /// Returns the area inside the axes.
    QRectF render(QPainter& painter, const QRectF& area);

private:
    static constexpr int nameGap = 10;

    const Theme& m_theme;
    std::unique_ptr<QCustomPlot> m_plot;
    QStringList m_rowNames;
};

/// Of the longest line among the names of an axis.
double widthOfNames(const QStringList& names);

/// Plays a recording at its own size, whatever resolution the painter's device claims.
void playPicture(QPainter& painter, const QPointF& corner, const QPicture& picture);

}
