#include "views/locus/LocusTrack.h"

#include "model/core/Text.h"

#include <QPainterPath>

namespace fitcanyon {
namespace {

/// The bins that are in view and loaded.
std::pair<size_t, size_t> columnsInView(const Bins& bins, const Viewport& view)
{
    const auto column = [&](double position) {
        return std::clamp((position - bins.region.start) / bins.width, 0.0, double(bins.columns()));
    };
    if (bins.region.chromosome != view.chromosome || bins.cells.empty())
        return {0, 0};
    return {size_t(column(view.start)), size_t(std::ceil(column(std::min<double>(view.end, bins.loadedUpTo))))};
}

/// Calls `visit(left, right, key)` for each stretch of bins in view that have the same key.
template <class KeyOf, class Visit>
void forEachStretchInView(const Bins& bins, size_t row, const Viewport& view, KeyOf keyOf, Visit visit)
{
    const auto [first, last] = columnsInView(bins, view);
    for (size_t start = first, end = first + 1; start < last; start = end++) {
        const auto key = keyOf(bins.row(row)[start]);
        while (end < last && keyOf(bins.row(row)[end]) == key)
            ++end;
        visit(view.clippedX(bins.spanOf(start).start), view.clippedX(bins.spanOf(end - 1).end), key);
    }
}

void paintNoData(const TrackCanvas& canvas, const Bins& bins)
{
    forEachStretchInView(
        bins, 0, canvas.view, [](const Statistics& bin) { return bin.bases == 0; },
        [&](double left, double right, bool isEmpty) {
            const QRectF box(left, canvas.area.top(), right - left, canvas.area.height());
            if (isEmpty)
                canvas.painter.fillRect(box, canvas.theme.noData);
            if (isEmpty && box.width() > 80)
                paintText(canvas.painter, box, Qt::AlignHCenter, "no data", canvas.theme.text, figureFont(false, 10));
        });
}

QString describeBin(const Statistics* bin, Position width)
{
    if (!bin || bin->bases == 0)
        return bin ? "no data" : "";
    return bin->highest == bin->lowest
        ? formatNumber(bin->highest)
        : "mean " + formatNumber(bin->mean()) + ", highest " + formatNumber(bin->highest) + " in " + formatBases(width);
}

class BinnedTrack : public LocusTrack {
public:
    explicit BinnedTrack(BinLoader loader) : m_loader(std::move(loader)) {}

    TrackData load(const TrackRequest& request) const override { return {m_loader(request)}; }

private:
    BinLoader m_loader;
};

class BarTrack : public BinnedTrack {
public:
    BarTrack(BinLoader loader, std::optional<std::pair<double, double>> range)
        : BinnedTrack(std::move(loader)), m_range(std::move(range))
    {
    }

    void paint(const TrackCanvas& canvas, const TrackData& data) const override
    {
        const auto range = m_range ? *m_range : rangeInView(data.bins, canvas.view);
        const QColor strong = canvas.theme.legible(colorOr(canvas.theme.score));
        const QColor pale = canvas.theme.faded(strong, 0.33);
        const auto yOf = [&](double value) {
            return canvas.area.bottom()
                - std::clamp((value - range.first) / (range.second - range.first), 0.0, 1.0) * canvas.area.height();
        };
        // In whole steps, so that neighbours join; and never less than one, so that a low score is not taken for 0.
        const double step = canvas.isExport ? 0.25 : 1;
        const double base = std::round(yOf(0));
        const auto bars = [&](const QColor& fill, auto valueOf) {
            paintBars(canvas, data.bins, base, fill, [&](const Statistics& bin) {
                const double value = bin.bases > 0 ? valueOf(bin) : 0;
                return value == 0
                    ? 0
                    : std::copysign(std::max(std::round(std::abs(yOf(value) - base) / step), 1.0) * step, value);
            });
        };
        paintNoData(canvas, data.bins);
        if (data.bins.width > 1) {
            bars(pale, [](const Statistics& bin) { return std::max(bin.highest, 0.0F); });
            bars(pale, [](const Statistics& bin) { return std::min(bin.lowest, 0.0F); });
        }
        bars(strong, [](const Statistics& bin) { return bin.mean(); });
        paintScale(canvas, range.first, range.second);
    }

    QString describe(const TrackData& data, const Viewport&, double position, double) const override
    {
        return describeBin(data.bins.at(0, Position(position)), data.bins.width);
    }

    std::vector<LegendEntry> legend(const TrackData& data, const Theme& theme) const override
    {
        if (data.bins.width == 1)
            return {{"no data", theme.noData}};
        return {{"strong bars: mean of " + formatBases(data.bins.width), theme.score},
                {"pale bars: highest", theme.faded(theme.score, 0.33)},
                {"no data", theme.noData}};
    }

private:
    static std::pair<double, double> rangeInView(const Bins& bins, const Viewport& view)
    {
        double low = 0;
        double high = 0;
        for (auto [column, last] = columnsInView(bins, view); column < last; ++column) {
            low = std::fmin(low, bins.row(0)[column].lowest);
            high = std::fmax(high, bins.row(0)[column].highest);
        }
        return {low < 0 ? -roundStep(-low) : 0, high > 0 ? roundStep(high) : 1};
    }

    /// The screen fills rectangles fastest; a file is smallest with one outline.
    template <class HeightOf>
    static void paintBars(const TrackCanvas& canvas, const Bins& bins, double base, const QColor& fill,
                          HeightOf heightOf)
    {
        QPolygonF outline;
        forEachStretchInView(bins, 0, canvas.view, heightOf, [&](double left, double right, double height) {
            if (canvas.isExport)
                outline << QPointF(left, base - height) << QPointF(right, base - height);
            else if (height != 0)
                canvas.painter.fillRect(
                    QRectF(std::round(left), base - height, std::max(std::round(right) - std::round(left), 1.0), height)
                        .normalized(),
                    fill);
        });
        if (std::ranges::all_of(outline, [&](const QPointF& point) { return point.y() == base; }))
            return;
        canvas.painter.setPen(Qt::NoPen);
        canvas.painter.setBrush(fill);
        canvas.painter.drawPolygon(outline << QPointF(outline.back().x(), base) << QPointF(outline.front().x(), base));
    }

    std::optional<std::pair<double, double>> m_range;
};

class HeatmapTrack : public BinnedTrack {
public:
    HeatmapTrack(BinLoader loader, std::vector<HeatmapRow> rows, double top, bool rootScale)
        : BinnedTrack(std::move(loader)), m_rows(std::move(rows)), m_top(float(top)), m_rootScale(rootScale)
    {
    }

    void paint(const TrackCanvas& canvas, const TrackData& data) const override
    {
        const std::vector<QRgb> colors = palette(canvas.theme, data.bins.width);
        const QRectF area = rowsArea(canvas.area);
        if (const auto [first, last] = columnsInView(data.bins, canvas.view);
            first < last && data.bins.rows() == m_rows.size())
            canvas.isExport ? paintAsLines(canvas, area, data.bins, colors)
                            : paintAsImage(canvas, area, data.bins, colors);
        paintKey(canvas, colors, data.bins.width > 1);
    }

    void paintLabel(const TrackCanvas& canvas) const override
    {
        const QRectF area = rowsArea(canvas.label);
        paintText(canvas.painter, {area.left() + 6, canvas.label.top(), 0, keyHeight}, Qt::AlignLeft,
                  elided(title, area.width() - 8, figureFont(true, 11)), canvas.theme.text, figureFont(true, 11));
        const double height = area.height() / double(m_rows.size());
        // Rows too thin for names of their own are named by their group, where that has room.
        const auto nameOf = [&](size_t row) {
            return height >= 10 ? m_rows[row].cellType.title() : m_rows[row].cellType.group;
        };
        for (size_t start = 0, end = 1; start < m_rows.size(); start = end++) {
            while (end < m_rows.size() && nameOf(end) == nameOf(start) && m_rows[end].color == m_rows[start].color)
                ++end;
            const QRectF box(area.left() + 6, area.top() + double(start) * height, area.width() - 16,
                             double(end - start) * height);
            canvas.painter.fillRect(QRectF(area.right() - 7, box.top(), 5, box.height()),
                                    canvas.theme.legible(m_rows[start].color));
            const QFont own = figureFont(height >= 10 && m_rows[start].cellType.name == cellType, 10);
            if (box.height() >= 10)
                paintText(canvas.painter, box, Qt::AlignLeft, elided(nameOf(start), box.width(), own),
                          canvas.theme.text, own);
        }
    }

    QString describe(const TrackData& data, const Viewport&, double position, double depth) const override
    {
        const HeatmapRow* row = rowAt(depth);
        return row
            ? row->cellType.title() + '\n' + describeBin(data.bins.at(row->source, Position(position)), data.bins.width)
            : QString();
    }

    QString cellTypeAt(double depth) const override { return rowAt(depth) ? rowAt(depth)->cellType.name : QString(); }

    QStringList rowNames() const override
    {
        QStringList names(qsizetype(m_rows.size()));
        for (const HeatmapRow& row : m_rows)
            names[qsizetype(row.source)] = scoreName(model.value_or(ScoreModel::FitCons), row.cellType.name);
        return names;
    }

private:
    static constexpr int shades = 32;
    static constexpr int noDataShade = shades * shades;
    static constexpr double keyHeight = 16;

    static QRectF rowsArea(const QRectF& area) { return area.adjusted(0, keyHeight, 0, 0); }

    const HeatmapRow* rowAt(double depth) const
    {
        const double share = (depth * height - keyHeight) / (height - keyHeight);
        return share >= 0 && share < 1 ? &m_rows[size_t(share * double(m_rows.size()))] : nullptr;
    }

    /// Most FitCons2 scores are low, so their colours follow the square root.
    int shadeOf(float score) const
    {
        return std::clamp(int((m_rootScale ? std::sqrt(score / m_top) : score / m_top) * shades), 0, shades - 1);
    }
    int shadeOf(const Statistics& bin) const
    {
        return bin.bases > 0 ? shadeOf(bin.mean()) * shades + shadeOf(bin.highest) : noDataShade;
    }

    /// By mean, then maximum. Where the maximum is well above the mean, the colour turns orange.
    std::vector<QRgb> palette(const Theme& theme, Position binWidth) const
    {
        // Most wide bins hold a coding base, so there the orange is weaker, and lets the mean show.
        const double strongest = std::clamp(0.9 - 0.25 * std::log10(binWidth / 1000.0), 0.4, 0.9);
        const Rgb own = colorOr(theme.score).rgb() & 0xFFFFFF;
        const std::array<Rgb, 5> onLight{0xFFFFF4, 0xEAF6D0, 0x62C0C4, 0x2B6CB0, color.isValid() ? own : 0x081D58};
        const std::array<Rgb, 5> onDark{0x0E1118, 0x1C2A4A, 0x2A6F9E, 0x5FC4C0, color.isValid() ? own : 0xF5FBD0};
        const std::array<Rgb, 2> custom{theme.background.rgb() & 0xFFFFFF, own};
        std::vector<QRgb> colors;
        for (int mean = 0; mean < shades; ++mean) {
            const Rgb base = alongRamp(color.isValid()    ? std::span<const Rgb>(custom)
                                           : theme.isDark ? onDark
                                                          : onLight,
                                       mean / (shades - 1.0));
            for (int highest = 0; highest < shades; ++highest)
                colors.push_back(0xFF000000
                                 | mixColors(base, 0xF08A24,
                                             strongest * std::pow(std::max(highest - mean, 0) / (shades - 1.0), 1.5)));
        }
        colors.push_back(theme.noData.rgb());
        return colors;
    }

    void paintAsImage(const TrackCanvas& canvas, const QRectF& area, const Bins& bins,
                      const std::vector<QRgb>& colors) const
    {
        const auto [first, last] = columnsInView(bins, canvas.view);
        QImage image(int(last - first), int(m_rows.size()), QImage::Format_RGB32);
        for (int y = 0; y < image.height(); ++y) {
            std::ranges::transform(bins.row(m_rows[y].source).subspan(first, last - first),
                                   reinterpret_cast<QRgb*>(image.scanLine(y)),
                                   [&](const Statistics& bin) { return colors[shadeOf(bin)]; });
        }
        canvas.painter.save();
        canvas.painter.setClipRect(area, Qt::IntersectClip);
        const double left = canvas.view.x(bins.spanOf(first).start);
        canvas.painter.drawImage(
            QRectF(left, area.top(), double(last - first) * bins.width / canvas.view.basesPerUnit(), area.height()),
            image);
        canvas.painter.restore();
    }

    /// One path of thick lines for each colour, on a grid of whole numbers: a dozen bytes a cell, and no raster.
    void paintAsLines(const TrackCanvas& canvas, const QRectF& area, const Bins& bins,
                      const std::vector<QRgb>& colors) const
    {
        constexpr double stepsPerUnit = 2;
        std::map<QRgb, QPainterPath> paths;
        for (size_t row = 0; row < m_rows.size(); ++row) {
            forEachStretchInView(
                bins, m_rows[row].source, canvas.view, [&](const Statistics& bin) { return colors[shadeOf(bin)]; },
                [&](double left, double right, QRgb fill) {
                    paths[fill].moveTo(std::round((left - area.left()) * stepsPerUnit), double(row));
                    paths[fill].lineTo(std::round((right - area.left()) * stepsPerUnit), double(row));
                });
        }
        canvas.painter.save();
        // The commonest colour lies under all, which also hides the hairlines that viewers draw between cells.
        const auto commonest =
            std::ranges::max_element(paths, {}, [](const auto& entry) { return entry.second.elementCount(); });
        const auto [first, last] = columnsInView(bins, canvas.view);
        canvas.painter.fillRect(QRectF(QPointF(canvas.view.clippedX(bins.spanOf(first).start), area.top()),
                                       QPointF(canvas.view.clippedX(bins.spanOf(last - 1).end), area.bottom())),
                                QColor(commonest->first));
        paths.erase(commonest);
        const double rowHeight = area.height() / double(m_rows.size());
        canvas.painter.translate(area.left(), area.top() + rowHeight / 2);
        canvas.painter.scale(1 / stepsPerUnit, rowHeight);
        for (const auto& [fill, path] : paths)
            canvas.painter.strokePath(path, QPen(QColor(fill), 1, Qt::SolidLine, Qt::FlatCap));
        canvas.painter.restore();
    }

    void paintKey(const TrackCanvas& canvas, const std::vector<QRgb>& colors, bool showsHighest) const
    {
        const QFont font = figureFont(false, 10);
        QRectF place(canvas.area.left(), canvas.area.top() + 3, 0, 9);
        const auto write = [&](const QString& text) {
            paintText(canvas.painter, place, Qt::AlignLeft, text, canvas.theme.faint, font);
            place.translate(textWidth(text, font) + 4, 0);
        };
        const auto ramp = [&](const QString& name, bool ofMean) {
            write(name + " 0");
            place.setWidth(std::min(70.0, canvas.area.width() / 8));
            paintRamp(
                canvas.painter, place,
                [&](double share) {
                    return QColor(
                        colors[ofMean ? shadeOf(float(share) * m_top) * (shades + 1) : shadeOf(float(share) * m_top)]);
                },
                {}, canvas.theme);
            place.translate(place.width() + 4, 0);
            write(formatNumber(m_top) + "    ");
        };
        ramp(showsHighest ? "mean" : "score", true);
        if (showsHighest)
            ramp("highest base", false);
    }

    std::vector<HeatmapRow> m_rows;
    float m_top;
    bool m_rootScale;
};

class StateTrack : public BinnedTrack {
public:
    StateTrack(BinLoader loader, std::vector<LegendEntry> states, bool showsRare)
        : BinnedTrack(std::move(loader)), m_states(std::move(states)), m_showsRare(showsRare)
    {
    }

    void paint(const TrackCanvas& canvas, const TrackData& data) const override
    {
        paintNoData(canvas, data.bins);
        const QFont font = figureFont(false, 9);
        const auto keyOf = [&](const Statistics& bin) {
            // Zoomed out, a sparse feature grows stronger with the share that it covers.
            const int strength =
                m_showsRare && m_states.size() == 2 && bin.bases > 0 ? int(3 + 5 * std::sqrt(bin.mean())) : 8;
            return std::tuple(stateOf(bin), strength, bin.highest == bin.lowest);
        };
        forEachStretchInView(
            data.bins, 0, canvas.view, keyOf, [&](double left, double right, const std::tuple<int, int, bool>& key) {
                const auto [state, strength, isPure] = key;
                const QColor own = state < 0 ? QColor() : m_states[state].color;
                if (!own.isValid())
                    return;
                const QColor fill = canvas.theme.faded(m_states.size() == 2 ? colorOr(own) : own, strength / 8.0);
                const QRectF box(left, canvas.area.top(), std::max(right - left, 1.0), canvas.area.height());
                canvas.painter.fillRect(box, fill);
                const QString name = m_states[state].name.section(':', 0, 0);
                if (isPure && m_states.size() > 2 && box.width() > 24 && box.height() >= 10
                    && textWidth(name, font) + 6 < box.width())
                    paintText(canvas.painter, box, Qt::AlignHCenter, name, textOn(fill), font);
            });
    }

    QString describe(const TrackData& data, const Viewport&, double position, double) const override
    {
        const Statistics* bin = data.bins.at(0, Position(position));
        return !bin             ? ""
            : stateOf(*bin) < 0 ? "no data"
                                : m_states[stateOf(*bin)].name + (bin->highest == bin->lowest ? "" : ", among others");
    }

    std::vector<LegendEntry> legend(const TrackData& data, const Theme&) const override
    {
        std::vector<bool> seen(m_states.size());
        for (const Statistics& bin : data.bins.cells) {
            if (stateOf(bin) >= 0 && m_states.size() > 2)
                seen[stateOf(bin)] = m_states[stateOf(bin)].color.isValid();
        }
        std::vector<LegendEntry> entries;
        for (size_t state = 0; state < m_states.size(); ++state) {
            if (seen[state])
                entries.push_back({m_states[state].name.section(':', 0, 0), m_states[state].color});
        }
        return entries;
    }

    QStringList columnsOf(const QString& name, Position) const override { return {name}; }
    QVariantList cellsOf(const Statistics& bin, Position) const override
    {
        return {stateOf(bin) < 0 ? QVariant(NAN) : m_states[stateOf(bin)].name.section(':', 0, 0)};
    }

private:
    /// -1 for no data, and for data that was loaded for an earlier list of states.
    int stateOf(const Statistics& bin) const
    {
        const float state = m_showsRare ? bin.highest : bin.commonest;
        return state >= 0 && state < float(m_states.size()) ? int(state) : -1;
    }

    std::vector<LegendEntry> m_states;
    bool m_showsRare;
};

}

std::unique_ptr<LocusTrack> barTrack(BinLoader loader, std::optional<std::pair<double, double>> range)
{
    return std::make_unique<BarTrack>(std::move(loader), range);
}

std::unique_ptr<LocusTrack> heatmapTrack(BinLoader loader, std::vector<HeatmapRow> rows, double top, bool rootScale)
{
    return std::make_unique<HeatmapTrack>(std::move(loader), std::move(rows), top, rootScale);
}

std::unique_ptr<LocusTrack> stateTrack(BinLoader loader, std::vector<LegendEntry> states, bool showsRare)
{
    return std::make_unique<StateTrack>(std::move(loader), std::move(states), showsRare);
}

}
