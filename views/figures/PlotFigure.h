#pragma once

#include "views/figures/Figure.h"

namespace fitcanyon {

/// A plot under its title and legend. Subclasses paint the rest through Qt Charts or QCustomPlot.
class PlotFigure : public Figure {
public:
    static std::shared_ptr<const Figure> of(const Plot& plot, Table table = {});

    QString title() const override { return m_title; }
    double heightFor(double width, const Progress& /*progress*/) const override
    {
        return paintHeading(nullptr, width, Theme::light()) + contentHeight(width) + footnoteHeight();
    }
    void paint(QPainter& painter, const QSizeF& size, const Theme& theme, const Progress& progress) const override;
    Table table(const Progress& /*progress*/) const override { return m_table; }
    bool needsGuiThread() const override { return true; }

protected:
    virtual std::vector<LegendEntry> legend() const { return {}; }
    virtual QString footnote() const { return {}; }
    virtual double contentHeight(double width) const = 0;
    /// Returns where the data went, within `area`.
    virtual QRectF paintContent(QPainter& painter, const QRectF& area, const Theme& theme) const = 0;

    /// Which of so many equal rows or columns of the data a point is in; -1 outside.
    int rowAt(const QPointF& point, size_t rows) const;
    int columnAt(const QPointF& point, size_t columns) const;

private:
    double paintHeading(QPainter* painter, double width, const Theme& theme) const;
    double footnoteHeight() const { return footnote().isEmpty() ? 0 : 16; }

    QString m_title;
    Table m_table;
    mutable QRectF m_dataArea;
};

std::unique_ptr<PlotFigure> figureOf(const BarPlot& plot);
std::unique_ptr<PlotFigure> figureOf(const LinePlot& plot);
std::unique_ptr<PlotFigure> figureOf(const HeatmapPlot& plot);
std::unique_ptr<PlotFigure> figureOf(const DistributionPlot& plot);
std::unique_ptr<PlotFigure> figureOf(const ForestPlot& plot);

}
