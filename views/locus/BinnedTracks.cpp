#include "views/locus/BinnedTrack.h"

#include "model/core/Text.h"

namespace fitcanyon {
namespace {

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
        const double scale = canvas.area.height() / (range.second - range.first);
        const auto yOf = [&](double value) {
            return canvas.area.bottom() - (std::clamp(value, range.first, range.second) - range.first) * scale;
        };
        // In whole steps, so that neighbours join; and never less than one, so that a low score is not taken for 0.
        const double stepsPerUnit = canvas.isExport ? 4 : 1;
        const double step = 1 / stepsPerUnit;
        const double base = std::round(yOf(0));
        const auto bars = [&](const QColor& fill, auto valueOf) {
            paintBars(canvas, data.bins, base, fill, [&](const Statistics& bin) {
                const double value = bin.bases > 0 ? valueOf(bin) : 0;
                return value == 0 || std::isnan(value)
                    ? 0
                    : std::copysign(std::max(qRound(std::abs(yOf(value) - base) * stepsPerUnit), 1) * step, value);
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
                canvas.painter.fillRect(qRound(left), int(std::min(base, base - height)),
                                        std::max(qRound(right) - qRound(left), 1), int(std::abs(height)), fill);
        });
        if (std::ranges::all_of(outline, [&](const QPointF& point) { return point.y() == base; }))
            return;
        canvas.painter.setPen(Qt::NoPen);
        canvas.painter.setBrush(fill);
        canvas.painter.drawPolygon(outline << QPointF(outline.back().x(), base) << QPointF(outline.front().x(), base));
    }

    std::optional<std::pair<double, double>> m_range;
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

std::pair<size_t, size_t> columnsInView(const Bins& bins, const Viewport& view)
{
    const auto column = [&](double position) {
        return std::clamp((position - bins.region.start) / bins.width, 0.0, double(bins.columns()));
    };
    if (bins.region.chromosome != view.chromosome || bins.cells.empty())
        return {0, 0};
    return {size_t(column(view.start)), size_t(std::ceil(column(std::min<double>(view.end, bins.loadedUpTo))))};
}

QString describeBin(const Statistics* bin, Position width)
{
    if (!bin || bin->bases == 0)
        return bin ? "no data" : "";
    return bin->highest == bin->lowest
        ? formatNumber(bin->highest)
        : "mean " + formatNumber(bin->mean()) + ", highest " + formatNumber(bin->highest) + " in " + formatBases(width);
}

std::unique_ptr<LocusTrack> barTrack(BinLoader loader, std::optional<std::pair<double, double>> range)
{
    return std::make_unique<BarTrack>(std::move(loader), range);
}

std::unique_ptr<LocusTrack> stateTrack(BinLoader loader, std::vector<LegendEntry> states, bool showsRare)
{
    return std::make_unique<StateTrack>(std::move(loader), std::move(states), showsRare);
}

}
