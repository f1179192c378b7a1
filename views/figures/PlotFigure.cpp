#include "views/figures/PlotFigure.h"

namespace fitcanyon {

std::shared_ptr<const Figure> PlotFigure::of(const Plot& plot, Table table)
{
    std::shared_ptr<PlotFigure> figure =
        std::visit([](const auto& content) { return figureOf(content); }, plot.content);
    figure->m_title = plot.title;
    figure->m_table = std::move(table);
    return figure;
}

double PlotFigure::paintHeading(QPainter* painter, double width, const Theme& theme) const
{
    constexpr double titleHeight = 24;
    constexpr double margin = 8;
    if (painter)
        paintText(*painter, {margin, 0, width, titleHeight}, Qt::AlignLeft,
                  elided(m_title, width - 2 * margin, figureFont(true)), theme.text, figureFont(true));
    return titleHeight + paintLegend(painter, {margin, titleHeight}, width - 2 * margin, legend(), theme);
}

void PlotFigure::paint(QPainter& painter, const QSizeF& size, const Theme& theme, const Progress&) const
{
    const double top = paintHeading(&painter, size.width(), theme);
    m_dataArea = paintContent(painter, {0, top, size.width(), size.height() - top - footnoteHeight()}, theme);
    paintText(painter, {8, size.height() - 18, 0, 16}, Qt::AlignLeft, footnote(), theme.faint, figureFont(false, 11));
}

int PlotFigure::rowAt(const QPointF& point, size_t rows) const
{
    const double share = (point.y() - m_dataArea.top()) / m_dataArea.height();
    return share >= 0 && share < 1 && rows > 0 ? int(share * double(rows)) : -1;
}

int PlotFigure::columnAt(const QPointF& point, size_t columns) const
{
    const double share = (point.x() - m_dataArea.left()) / m_dataArea.width();
    return share >= 0 && share < 1 && columns > 0 ? int(share * double(columns)) : -1;
}

}
