#pragma once

#include "model/scores/CellSimilarity.h"
#include "model/scores/Colors.h"

#include <QPointF>

#include <variant>

/// What to draw, with no word of how. The views turn these into figures.
namespace fitcanyon {

/// What a click on part of a plot, or a row of a table, points the other views at.
struct Link {
    QStringList features;
    std::optional<QString> nodePath;
    QString cellType;
    /// The path is that of one base, so the node's other bases are not highlighted.
    bool isPathOnly = false;

    std::optional<QString> litNode() const { return isPathOnly ? std::nullopt : nodePath; }
};

struct Category {
    QString name;
    std::optional<Rgb> color = {};
    Link link = {};
};

struct BarPlot {
    struct Series {
        QString name;
        std::vector<double> values;
        Rgb color = 0;
    };

    QString axis;
    std::vector<Category> categories;
    std::vector<Series> series;
};

struct LinePlot {
    struct Series {
        QString name;
        QList<QPointF> points;
        Rgb color = 0;
        bool dashed = false;
    };

    QString xAxis;
    QString yAxis;
    std::vector<Series> series;
};

struct HeatmapPlot {
    QString scale;
    std::vector<Category> rows;
    std::vector<Category> columns;
    Matrix values; ///< NaN leaves a cell out.
    bool diverging = false;
    /// If not empty, only these cells are coloured, and `footnote` says what they are.
    std::vector<std::vector<bool>> marked = {};
    QString footnote = {};
    /// Over the rows, which are in its order.
    std::optional<Dendrogram> dendrogram = {};
};

/// Scores from 0 to 1, as bases in equal steps.
struct Distribution {
    static constexpr int steps = 1000;

    void add(float score, double bases);
    void add(const Distribution& other);
    double bases() const;
    double mean() const { return sum / bases(); }
    double quantile(double share) const;
    double shareAbove(double score) const;

    std::vector<double> histogram = std::vector<double>(steps);
    double sum = 0;
};

struct DistributionPlot {
    enum Style { Violins, Boxes };

    Style style = Violins;
    QString axis;
    std::vector<Category> categories;
    std::vector<Distribution> distributions;
};

struct ForestPlot {
    struct Estimate {
        double value;
        double low;
        double high;
        QString inPlaceOfValue = {};
    };

    QString axis;
    std::vector<Category> categories;
    std::vector<Estimate> estimates;
    double reference = notANumber;
    QString referenceName = {};
};

struct Plot {
    QString title;
    std::variant<BarPlot, LinePlot, HeatmapPlot, DistributionPlot, ForestPlot> content;
};

}
