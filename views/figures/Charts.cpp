#include "views/figures/PlotFigure.h"

#include "model/core/Text.h"
#include "views/common/Widgets.h"

#include <QBarCategoryAxis>
#include <QBarSet>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QHorizontalBarSeries>
#include <QLineSeries>
#include <QValueAxis>

/// The only file that knows Qt Charts, which later Qt versions deprecate.
namespace fitcanyon {
namespace {

class ChartCanvas {
public:
    explicit ChartCanvas(const Theme& theme) : m_theme(theme), m_chart(new QChart)
    {
        m_scene.addItem(m_chart);
        m_chart->legend()->hide();
        m_chart->setBackgroundVisible(false);
        m_chart->setMargins({2, 4, 12, 0});
        m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    }

    void add(QAbstractSeries* series) { m_chart->addSeries(series); }

    /// After all series.
    void addAxis(QAbstractAxis* axis, Qt::Alignment side, const QString& title)
    {
        axis->setLabelsFont(figureFont(false, 11));
        axis->setLabelsColor(m_theme.text);
        axis->setTitleFont(figureFont(false, 11));
        axis->setTitleBrush(m_theme.text);
        axis->setTitleText(title.toHtmlEscaped());
        axis->setTruncateLabels(false);
        axis->setLinePen(QPen(m_theme.faint, 0.8));
        axis->setGridLinePen(QPen(m_theme.line, 0.6));
        m_chart->addAxis(axis, side);
        for (QAbstractSeries* series : m_chart->series())
            series->attachAxis(axis);
    }

    void addValueAxis(Qt::Alignment side, const QString& title, double low, double high, double length,
                      bool whole = false)
    {
        high = high > low ? high : low + 1;
        const double step = std::max(
            roundStep((high - low) / std::max(length / (side == Qt::AlignBottom ? 75 : 38), 2.0)), whole ? 1.0 : 0.0);
        auto* axis = new QValueAxis;
        addAxis(axis, side, title);
        axis->setRange(std::floor(low / step + 1e-9) * step, std::ceil(high / step - 1e-9) * step);
        axis->setTickCount(int(std::lround((axis->max() - axis->min()) / step)) + 1);
        axis->setLabelFormat("%." + QString::number(std::max(int(std::ceil(-std::log10(step) - 1e-9)), 0)) + 'f');
    }

    QRectF render(QPainter& painter, const QRectF& area)
    {
        m_chart->resize(area.size());
        m_chart->layout()->activate();
        painter.setBrush(Qt::NoBrush); // it would fill dashed lines with whatever brush it finds
        m_scene.render(&painter, area, QRectF(QPointF(), area.size()));
        return m_chart->plotArea().translated(area.topLeft());
    }

private:
    const Theme& m_theme;
    QGraphicsScene m_scene;
    QChart* m_chart;
};

template <class Series>
std::vector<LegendEntry> legendOfSeries(const std::vector<Series>& all)
{
    std::vector<LegendEntry> entries;
    for (size_t i = 0; all.size() > 1 && i < all.size(); ++i)
        entries.push_back({all[i].name, all[i].color});
    return entries;
}

class BarFigure : public PlotFigure {
public:
    explicit BarFigure(BarPlot plot) : m_plot(std::move(plot)) {}

    double minimumWidth() const override { return textWidth(m_plot.axis, figureFont(false, 11)) + 150; }

    Hit hitAt(const QPointF& point) const override
    {
        const int row = rowAt(point, m_plot.categories.size());
        if (row < 0)
            return {explain(m_plot.axis)};
        QStringList lines{m_plot.categories[row].name};
        for (const BarPlot::Series& series : m_plot.series)
            lines << series.name + ": " + formatNumber(series.values[row]);
        return {lines.join('\n'), m_plot.categories[row].link};
    }

private:
    std::vector<LegendEntry> legend() const override { return legendOfSeries(m_plot.series); }

    double contentHeight(double) const override
    {
        const double perRow = std::max(17.0, 7.5 * double(m_plot.series.size()));
        return 52 + std::max(perRow * double(m_plot.categories.size()), 110.0);
    }

    QRectF paintContent(QPainter& painter, const QRectF& area, const Theme& theme) const override
    {
        if (m_plot.categories.empty())
            return {};
        ChartCanvas canvas(theme);
        auto* bars = new QHorizontalBarSeries;
        bars->setBarWidth(0.8);
        double low = 0;
        double high = 0;
        // Qt Charts counts upwards from the bottom.
        for (auto series = m_plot.series.rbegin(); series != m_plot.series.rend(); ++series) {
            auto* set = new QBarSet({});
            set->setColor(series->color);
            set->setPen(QPen(Qt::transparent, 0));
            for (auto value = series->values.rbegin(); value != series->values.rend(); ++value) {
                *set << (std::isfinite(*value) ? *value : 0);
                low = std::min(low, set->at(set->count() - 1));
                high = std::max(high, set->at(set->count() - 1));
            }
            bars->append(set);
        }
        canvas.add(bars);

        QStringList names;
        for (const Category& category : m_plot.categories) {
            // It also reads names as markup, and drops one that it has already.
            QString name = elided(category.name, area.width() * 0.36, figureFont(false, 11)).toHtmlEscaped();
            while (names.contains(name))
                name += "<i></i>";
            names.prepend(name);
        }
        auto* categories = new QBarCategoryAxis;
        categories->append(names);
        canvas.addAxis(categories, Qt::AlignLeft, {});
        categories->setGridLineVisible(false);
        canvas.addValueAxis(Qt::AlignBottom, m_plot.axis, low < -0.02 * high ? low : 0, high, area.width() - 90);
        return canvas.render(painter, area);
    }

    BarPlot m_plot;
};

class LineFigure : public PlotFigure {
public:
    explicit LineFigure(LinePlot plot) : m_plot(std::move(plot)) {}

private:
    std::vector<LegendEntry> legend() const override { return legendOfSeries(m_plot.series); }
    double contentHeight(double width) const override { return std::clamp(0.6 * width, 250.0, 320.0); }

    QRectF paintContent(QPainter& painter, const QRectF& area, const Theme& theme) const override
    {
        ChartCanvas canvas(theme);
        QPolygonF all;
        for (const LinePlot::Series& series : m_plot.series) {
            QList<QPointF> points = series.points;
            points.removeIf([](const QPointF& point) { return !std::isfinite(point.x() + point.y()); });
            auto* line = new QLineSeries;
            line->replace(points);
            canvas.add(line);
            line->setPen(
                QPen(QColor(series.color), series.dashed ? 1.4 : 2, series.dashed ? Qt::DashLine : Qt::SolidLine));
            all << points;
        }
        const QRectF range = all.boundingRect();
        const bool whole =
            std::ranges::all_of(all, [](const QPointF& point) { return point.x() == std::round(point.x()); });
        canvas.addValueAxis(Qt::AlignBottom, m_plot.xAxis, range.left(), range.right(), area.width() - 70, whole);
        canvas.addValueAxis(Qt::AlignLeft, m_plot.yAxis, std::min(range.top(), range.bottom() > 0 ? 0 : range.top()),
                            range.bottom(), area.height() - 50);
        return canvas.render(painter, area);
    }

    LinePlot m_plot;
};

}

std::unique_ptr<PlotFigure> figureOf(const BarPlot& plot)
{
    return std::make_unique<BarFigure>(plot);
}

std::unique_ptr<PlotFigure> figureOf(const LinePlot& plot)
{
    return std::make_unique<LineFigure>(plot);
}

}
