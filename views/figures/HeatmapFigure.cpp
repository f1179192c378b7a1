#include "views/figures/PlotFigure.h"

#include "model/core/Text.h"
#include "views/common/Widgets.h"
#include "views/figures/AxesCanvas.h"

namespace fitcanyon {
namespace {

class HeatmapFigure : public PlotFigure {
public:
    explicit HeatmapFigure(HeatmapPlot plot) : m_plot(std::move(plot))
    {
        for (const std::vector<double>& row : m_plot.values) {
            for (const double value : row) {
                m_highest = std::fmax(m_highest, m_plot.diverging ? std::abs(value) : value);
                m_lowest = std::fmin(m_lowest, value);
            }
        }
        m_highest = std::isnan(m_highest) ? 1 : m_highest;
        m_lowest = m_plot.diverging ? -m_highest : std::isnan(m_lowest) ? 0 : m_lowest;
    }

    double minimumWidth() const override
    {
        return std::max(300.0, m_plot.marked.empty() ? 0 : 90 + 36 * double(m_plot.columns.size()));
    }

    Hit hitAt(const QPointF& point) const override
    {
        const int row = rowAt(point, m_plot.rows.size());
        const int column = columnAt(point, m_plot.columns.size());
        if (row < 0 || column < 0 || std::isnan(m_plot.values[row][column]))
            return row < 0 ? Hit{explain(m_plot.scale)} : Hit{m_plot.rows[row].name, m_plot.rows[row].link};
        Link link = m_plot.rows[row].link;
        link.features += m_plot.columns[column].link.features;
        const QString chance = m_plot.marked.empty() ? ""
            : m_plot.marked[row][column]             ? "\nBeyond chance"
                                                     : "\nCould be noise";
        return {m_plot.rows[row].name + "\n" + m_plot.columns[column].name + "\n" + m_plot.scale + ": "
                    + formatNumber(m_plot.values[row][column]) + chance,
                link};
    }

private:
    static constexpr double scaleHeight = 34;

    static QStringList namesOf(const std::vector<Category>& categories, double widest, int mostLines)
    {
        QStringList names;
        for (const Category& category : categories)
            names << wrapped(category.name, widest, figureFont(false, 11), mostLines).join('\n');
        return names;
    }

    double dendrogramWidth(double width) const { return m_plot.dendrogram ? std::min(0.15 * width, 110.0) : 0; }
    QStringList rowNames(double width) const { return namesOf(m_plot.rows, 0.56 * width, 5); }
    double columnWidth(double width) const
    {
        return (width - dendrogramWidth(width) - widthOfNames(rowNames(width)) - 30) / double(m_plot.columns.size());
    }
    /// None where they would run into each other; the columns' colours and the tooltips remain.
    QStringList columnNames(double width) const
    {
        return columnWidth(width) < 12 ? QStringList() : namesOf(m_plot.columns, 120, 1);
    }
    bool standsUpright(double width) const { return widthOfNames(columnNames(width)) + 6 > columnWidth(width); }

    QString footnote() const override { return m_plot.footnote; }

    double contentHeight(double width) const override
    {
        double perRow = m_plot.rows.size() > 30 ? 13.5 : m_plot.rows.size() > 4 ? 20 : 34;
        for (const QString& name : rowNames(width))
            perRow = std::max(perRow, 13.5 + 15 * double(name.count('\n')));
        return perRow * double(m_plot.rows.size()) + (standsUpright(width) ? widthOfNames(columnNames(width)) : 14) + 26
            + scaleHeight;
    }

    QColor colorAt(double share, const Theme& theme) const
    {
        // ColorBrewer's purple to orange, and yellow to blue: both safe with colour blindness.
        const std::array<Rgb, 5> diverging{0x5E3C99, 0xB2ABD2, theme.isDark ? 0xDDDDDDU : 0xF7F7F7U, 0xFDB863,
                                           0xD95F02};
        constexpr std::array<Rgb, 5> sequential{0xFFFFD9, 0xC7E9B4, 0x41B6C4, 0x225EA8, 0x081D58};
        return alongRamp(m_plot.diverging ? diverging : sequential, share);
    }

    void paintCells(QPainter& painter, const QRectF& inner, const Theme& theme) const
    {
        const QSizeF cell(inner.width() / double(m_plot.columns.size()), inner.height() / double(m_plot.rows.size()));
        const bool hasRoom = cell.width() >= 30 && cell.height() >= 13;
        const double gap = hasRoom ? 0.6 : -0.1;
        for (size_t row = 0; row < m_plot.rows.size(); ++row) {
            for (size_t column = 0; column < m_plot.columns.size(); ++column) {
                const double value = m_plot.values[row][column];
                if (std::isnan(value))
                    continue;
                const QRectF box(inner.topLeft() + QPointF(double(column) * cell.width(), double(row) * cell.height()),
                                 cell);
                const bool counts = m_plot.marked.empty() || m_plot.marked[row][column];
                double share = m_highest > m_lowest ? (value - m_lowest) / (m_highest - m_lowest) : 0.5;
                // A marked cell is never so pale as to pass for an unmarked one.
                if (!m_plot.marked.empty())
                    share = value < 0 ? std::min(share, 0.42) : std::max(share, 0.58);
                const QColor fill = counts ? colorAt(share, theme) : theme.faded(theme.text, 0.06);
                painter.fillRect(box.adjusted(gap, gap, -gap, -gap), fill);
                const QString text = QString::number(value, 'f',
                                                     std::abs(value) >= 10 ? 0
                                                         : m_highest > 2   ? 1
                                                         : m_highest > 0.1 ? 2
                                                                           : 3);
                if (const QFont font = figureFont(counts && !m_plot.marked.empty(), 10);
                    hasRoom && textWidth(text, font) < cell.width() - 2)
                    paintText(painter, box, Qt::AlignHCenter, text, counts ? textOn(fill) : theme.faint, font);
            }
        }
        for (size_t row = 0; row < m_plot.rows.size(); ++row) {
            if (const auto color = m_plot.rows[row].color)
                painter.fillRect(QRectF(inner.left() - 7, inner.top() + double(row) * cell.height() + gap, 5,
                                        cell.height() - 2 * gap),
                                 QColor(*color));
        }
        for (size_t column = 0; column < m_plot.columns.size(); ++column) {
            if (const auto color = m_plot.columns[column].color)
                painter.fillRect(QRectF(inner.left() + double(column) * cell.width() + gap, inner.bottom() + 2,
                                        cell.width() - 2 * gap, 5),
                                 QColor(*color));
        }
    }

    static void paintDendrogram(QPainter& painter, const Dendrogram& dendrogram, const QRectF& area, const Theme& theme)
    {
        std::vector<QPointF> places(dendrogram.order.size());
        for (size_t row = 0; row < places.size(); ++row)
            places[dendrogram.order[row]] = {area.left(),
                                             area.top() + (double(row) + 0.5) * area.height() / double(places.size())};
        painter.setPen(QPen(theme.text, 0.9));
        for (const Dendrogram::Merge& merge : dendrogram.merges) {
            const double x =
                area.left() + area.width() * merge.distance / std::max(dendrogram.merges.back().distance, 1e-12);
            const QPointF first = places[merge.first];
            const QPointF second = places[merge.second];
            painter.drawPolyline(QPolygonF({first, {x, first.y()}, {x, second.y()}, second}));
            places.emplace_back(x, (first.y() + second.y()) / 2);
        }
    }

    QRectF paintContent(QPainter& painter, const QRectF& area, const Theme& theme) const override
    {
        const double width = area.width();
        AxesCanvas canvas(theme);
        canvas.setCategories(Qt::Vertical, m_plot.rows.size(), rowNames(width));
        canvas.setCategories(Qt::Horizontal, m_plot.columns.size(), columnNames(width), standsUpright(width));
        const QRectF inner = canvas.render(
            painter,
            area.adjusted(0, 0, -dendrogramWidth(width), -scaleHeight - (columnNames(width).isEmpty() ? 8 : 0)));
        paintCells(painter, inner, theme);
        if (m_plot.dendrogram)
            paintDendrogram(painter, *m_plot.dendrogram,
                            {inner.right() + 2, inner.top(), dendrogramWidth(width), inner.height()}, theme);

        const QFont small = figureFont(false, 11);
        const QRectF name(8, area.bottom() - scaleHeight + 4, std::min(textWidth(m_plot.scale, small), width - 170),
                          12);
        paintText(painter, name, Qt::AlignLeft, elided(m_plot.scale, name.width(), small), theme.text, small);
        paintRamp(
            painter, {name.right() + 18, name.top(), 120, 11}, [&](double share) { return colorAt(share, theme); },
            {{0, formatNumber(m_lowest)}, {0.5, m_plot.diverging ? "0" : ""}, {1, formatNumber(m_highest)}}, theme);
        return inner;
    }

    HeatmapPlot m_plot;
    double m_lowest = NAN;
    double m_highest = NAN;
};

}

std::unique_ptr<PlotFigure> figureOf(const HeatmapPlot& plot)
{
    return std::make_unique<HeatmapFigure>(plot);
}

}
