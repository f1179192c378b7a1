#include "views/figures/Figure.h"

namespace fitcanyon {

double paintLegend(QPainter* painter, const QPointF& corner, double width, const std::vector<LegendEntry>& entries,
                   const Theme& theme)
{
    constexpr double rowHeight = 17;
    constexpr double swatch = 10;
    const QFont font = figureFont(false, 11);
    QPointF place;
    for (const LegendEntry& entry : entries) {
        const QString name = elided(entry.name, width - swatch - 4, font);
        const double needed = swatch + 4 + textWidth(name, font);
        if (place.x() > 0 && place.x() + needed > width)
            place = {0, place.y() + rowHeight};
        if (painter) {
            const QRectF box(corner + place + QPointF(0, (rowHeight - swatch) / 2), QSizeF(swatch, swatch));
            painter->setPen(QPen(theme.line, 0.6));
            painter->setBrush(entry.color);
            entry.isDot ? painter->drawEllipse(box.adjusted(1, 1, -1, -1)) : painter->drawRect(box);
            paintText(*painter, {corner + place + QPointF(swatch + 4, 0), QSizeF(needed, rowHeight)}, Qt::AlignLeft,
                      name, theme.text, font);
        }
        place.rx() += needed + 12;
    }
    return entries.empty() ? 0 : place.y() + rowHeight;
}

void paintRamp(QPainter& painter, const QRectF& bar, const std::function<QColor(double)>& colorAt,
               const std::vector<std::pair<double, QString>>& labels, const Theme& theme)
{
    constexpr int steps = 32;
    for (int step = 0; step < steps; ++step) {
        // Each reaches to the end and is covered by the next, so that no seam shows.
        const double left = bar.left() + bar.width() * step / steps;
        painter.fillRect(QRectF(QPointF(left, bar.top()), bar.bottomRight()), colorAt((step + 0.5) / steps));
    }
    painter.setPen(QPen(theme.line, 0.6));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(bar);
    for (const auto& [share, text] : labels)
        paintText(painter, {bar.left() + share * bar.width() - 30, bar.bottom(), 60, 13}, Qt::AlignHCenter, text,
                  theme.faint, figureFont(false, 10));
}

void paintText(QPainter& painter, const QRectF& box, int alignment, const QString& text, const QColor& color,
               const QFont& font)
{
    const QFontMetricsF metrics(font);
    const double spare = alignment & Qt::AlignLeft ? 0 : box.width() - metrics.horizontalAdvance(text);
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(QPointF(box.left() + (alignment & Qt::AlignRight ? spare : spare / 2),
                             box.center().y() + metrics.capHeight() / 2),
                     text);
}

double roundStep(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

}
