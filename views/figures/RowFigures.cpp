#include "views/figures/PlotFigure.h"

#include "model/core/Text.h"
#include "views/common/Widgets.h"
#include "views/figures/AxesCanvas.h"

/// Plots with a named row for each set, over an axis from 0 to 1.
namespace fitcanyon {
namespace {

class RowFigure : public PlotFigure {
public:
    RowFigure(std::vector<Category> categories, QString axis, double rowHeight)
        : m_categories(std::move(categories)), m_axis(std::move(axis)), m_rowHeight(rowHeight)
    {
    }

    double minimumWidth() const override { return textWidth(m_axis, figureFont(false, 11)) + 130; }

    Hit hitAt(const QPointF& point) const override
    {
        const int row = rowAt(point, m_categories.size());
        return row < 0 ? Hit{explain(m_axis)}
                       : Hit{m_categories[row].name + '\n' + describe(row), m_categories[row].link};
    }

protected:
    /// `x` places a value in the row's box.
    virtual void paintRow(QPainter& painter, size_t row, const QRectF& box, const std::function<double(double)>& x,
                          const Theme& theme) const = 0;
    virtual QString describe(size_t row) const = 0;

private:
    double contentHeight(double) const override
    {
        return 52 + std::max(m_rowHeight * double(m_categories.size()), 60.0);
    }

    QRectF paintContent(QPainter& painter, const QRectF& area, const Theme& theme) const override
    {
        QStringList names;
        for (const Category& category : m_categories)
            names << wrapped(category.name, 0.3 * area.width(), figureFont(false, 11), 2).join('\n');
        AxesCanvas canvas(theme);
        canvas.setCategories(Qt::Vertical, m_categories.size(), names);
        constexpr double margin = 0.02;
        canvas.setValues(Qt::Horizontal, m_axis, -margin, 1 + margin);
        const QRectF inner = canvas.render(painter, area);
        const double height = inner.height() / double(m_categories.size());
        for (size_t row = 0; row < m_categories.size(); ++row) {
            paintRow(
                painter, row, {inner.left(), inner.top() + double(row) * height, inner.width(), height},
                [&](double value) { return inner.left() + (value + margin) / (1 + 2 * margin) * inner.width(); },
                theme);
        }
        return inner;
    }

    std::vector<Category> m_categories;
    QString m_axis;
    double m_rowHeight;
};

class DistributionFigure : public RowFigure {
public:
    explicit DistributionFigure(const DistributionPlot& plot)
        : RowFigure(plot.categories, plot.axis, plot.style == DistributionPlot::Violins ? 38 : 28), m_plot(plot)
    {
    }

private:
    QString describe(size_t row) const override
    {
        const Distribution& own = m_plot.distributions[row];
        return formatBases(own.bases()) + "\nMean " + formatNumber(own.mean()) + ", median "
            + formatNumber(own.quantile(0.5));
    }

    QString footnote() const override
    {
        return m_plot.style == DistributionPlot::Violins ? "Dot: mean." : "Dot: mean. Box: quartiles. Line: 5 to 95%.";
    }

    static QPolygonF violinOf(const Distribution& own, const QRectF& box, const std::function<double(double)>& x)
    {
        constexpr int points = 200;
        constexpr double bandwidth = 0.012;
        std::vector<double> density(points + 1);
        for (int step = 0; step < Distribution::steps; ++step) {
            for (int point = 0; own.histogram[step] > 0 && point <= points; ++point)
                density[point] += own.histogram[step]
                    * std::exp(-std::pow((double(point) / points - (step + 0.5) / Distribution::steps) / bandwidth, 2)
                               / 2);
        }
        const double scale = 0.46 * box.height() / std::ranges::max(density);
        QPolygonF outline;
        for (auto point = int(own.quantile(0) * points) - 4; point <= own.quantile(1 - 1e-9) * points + 4; ++point) {
            if (point < 0 || point > points)
                continue;
            outline.append({x(double(point) / points), box.center().y() + scale * density[point]});
            outline.prepend({x(double(point) / points), box.center().y() - scale * density[point]});
        }
        return outline;
    }

    void paintRow(QPainter& painter, size_t row, const QRectF& box, const std::function<double(double)>& x,
                  const Theme& theme) const override
    {
        const Distribution& own = m_plot.distributions[row];
        if (own.bases() == 0)
            return paintText(painter, box, Qt::AlignHCenter, "no data", theme.faint);
        const QColor color = m_plot.categories[row].color.value_or(paletteColor(0));
        const double y = box.center().y();
        painter.setPen(QPen(color, 0.9));
        painter.setBrush(theme.faded(color, 0.55));
        if (m_plot.style == DistributionPlot::Violins) {
            painter.drawPolygon(violinOf(own, box, x));
        } else {
            const double half = std::min(0.3 * box.height(), 14.0);
            painter.drawLine(QLineF(x(own.quantile(0.05)), y, x(own.quantile(0.95)), y));
            painter.drawRect(
                QRectF(QPointF(x(own.quantile(0.25)), y - half), QPointF(x(own.quantile(0.75)), y + half)));
            painter.setPen(QPen(theme.text, 1.6));
            painter.drawLine(QLineF(x(own.quantile(0.5)), y - half, x(own.quantile(0.5)), y + half));
        }
        painter.setPen(QPen(theme.background, 0.8));
        painter.setBrush(theme.text);
        painter.drawEllipse(QPointF(x(own.mean()), y), 3, 3);
    }

    DistributionPlot m_plot;
};

class ForestFigure : public RowFigure {
public:
    explicit ForestFigure(const ForestPlot& plot) : RowFigure(plot.categories, plot.axis, 28), m_plot(plot) {}

private:
    static constexpr Rgb referenceColor = 0x999999;

    std::vector<LegendEntry> legend() const override { return {{m_plot.referenceName, referenceColor}}; }

    QString describe(size_t row) const override
    {
        const ForestPlot::Estimate& own = m_plot.estimates[row];
        return own.inPlaceOfValue.isEmpty()
            ? formatNumber(own.value) + " (" + formatNumber(own.low) + " to " + formatNumber(own.high) + ")"
            : own.inPlaceOfValue;
    }

    void paintRow(QPainter& painter, size_t row, const QRectF& box, const std::function<double(double)>& x,
                  const Theme& theme) const override
    {
        painter.setPen(QPen(QColor(referenceColor), 1.2));
        painter.drawLine(QLineF(x(m_plot.reference), box.top(), x(m_plot.reference), box.bottom()));
        const ForestPlot::Estimate& own = m_plot.estimates[row];
        if (!own.inPlaceOfValue.isEmpty())
            return paintText(painter, box, Qt::AlignHCenter, own.inPlaceOfValue, theme.faint);
        const std::optional<Rgb> ownColor = m_plot.categories[row].color;
        const QColor color = ownColor ? QColor(*ownColor) : theme.score;
        painter.setPen(QPen(color, 1.8));
        painter.setBrush(color);
        painter.drawLine(QLineF(x(own.low), box.center().y(), x(own.high), box.center().y()));
        painter.drawEllipse(QPointF(x(own.value), box.center().y()), 3, 3);
    }

    ForestPlot m_plot;
};

}

std::unique_ptr<PlotFigure> figureOf(const DistributionPlot& plot)
{
    return std::make_unique<DistributionFigure>(plot);
}

std::unique_ptr<PlotFigure> figureOf(const ForestPlot& plot)
{
    return std::make_unique<ForestFigure>(plot);
}

}
