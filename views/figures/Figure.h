#pragma once

#include "model/analysis/Plot.h"
#include "model/formats/Table.h"
#include "views/common/Theme.h"

#include <QPainter>

namespace fitcanyon {

/// What lies under the pointer.
struct Hit {
    QString tooltip;
    Link link = {};
};

/// A picture that the screen and every export paint with the same code.
class Figure {
public:
    Figure() = default;
    virtual ~Figure() = default;
    Q_DISABLE_COPY_MOVE(Figure)

    virtual QString title() const = 0;
    /// Below this width it would be cramped, so it is scaled down instead.
    virtual double minimumWidth() const { return 260; }
    virtual double heightFor(double width, const Progress& progress = {}) const = 0;
    virtual void paint(QPainter& painter, const QSizeF& size, const Theme& theme,
                       const Progress& progress = {}) const = 0;
    /// In the picture that was painted last.
    virtual Hit hitAt(const QPointF& /*point*/) const { return {}; }
    /// The numbers behind it.
    virtual Table table(const Progress& progress) const = 0;
    /// The chart libraries work through widgets.
    virtual bool needsGuiThread() const { return false; }
};

using Figures = std::vector<std::shared_ptr<const Figure>>;

struct LegendEntry {
    QString name;
    QColor color;
    bool isDot = false;
};

/// Entries in rows that wrap. Returns the height taken; with a null painter it only measures.
double paintLegend(QPainter* painter, const QPointF& corner, double width, const std::vector<LegendEntry>& entries,
                   const Theme& theme);

/// A colour scale as rectangles, with labels at shares of its length.
void paintRamp(QPainter& painter, const QRectF& bar, const std::function<QColor(double)>& colorAt,
               const std::vector<std::pair<double, QString>>& labels, const Theme& theme);

/// One line of text, in a box that it is never clipped to: clipping is lost in SVG.
void paintText(QPainter& painter, const QRectF& box, int alignment, const QString& text, const QColor& color,
               const QFont& font = figureFont());

/// A step of 1, 2 or 5 times a power of ten that is at least `least`.
double roundStep(double least);

}
