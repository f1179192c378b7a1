#include "views/locus/BinnedTrack.h"

#include "model/core/Text.h"

#include <QPainterPath>

namespace fitcanyon {
namespace {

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
        const bool isShort = canvas.isExport && labelWidthInFigure() > area.width();
        const auto nameOf = [&](size_t row) {
            const CellType& own = m_rows[row].cellType;
            if (!isShort || !namesEachRow())
                return labelOf(m_rows[row]);
            const QString withGroup = own.name + ' ' + own.group;
            return textWidth(withGroup, fontOf(m_rows[row])) + 16 <= area.width() ? withGroup : own.name;
        };
        for (size_t start = 0, end = 1; start < m_rows.size(); start = end++) {
            while (end < m_rows.size() && nameOf(end) == nameOf(start) && m_rows[end].color == m_rows[start].color)
                ++end;
            const QRectF box(area.left() + 6, area.top() + double(start) * height, area.width() - 16,
                             double(end - start) * height);
            canvas.painter.fillRect(QRectF(area.right() - 7, box.top(), 5, box.height()),
                                    canvas.theme.legible(m_rows[start].color));
            const QFont own = fontOf(m_rows[start]);
            if (box.height() >= 10)
                paintText(canvas.painter, box, Qt::AlignLeft, elided(nameOf(start), box.width(), own),
                          canvas.theme.text, own);
        }
    }

    double labelWidthInFigure() const override
    {
        double widest = textWidth(title, figureFont(true, 11)) + 8;
        for (const HeatmapRow& row : m_rows)
            widest = std::max(widest, textWidth(labelOf(row), fontOf(row)) + 16);
        return widest;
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

    /// Rows too thin for names of their own are named by their group, where that has room.
    bool namesEachRow() const { return height - keyHeight >= 10 * double(m_rows.size()); }
    QString labelOf(const HeatmapRow& row) const { return namesEachRow() ? row.cellType.title() : row.cellType.group; }
    QFont fontOf(const HeatmapRow& row) const
    {
        return figureFont(namesEachRow() && row.cellType.name == cellType, 10);
    }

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

}

std::unique_ptr<LocusTrack> heatmapTrack(BinLoader loader, std::vector<HeatmapRow> rows, double top, bool rootScale)
{
    return std::make_unique<HeatmapTrack>(std::move(loader), std::move(rows), top, rootScale);
}

}
