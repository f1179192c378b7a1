#include "views/locus/LocusTrack.h"

#include "model/core/IdMap.h"
#include "model/core/Text.h"

namespace fitcanyon {
namespace {

QColor significanceColor(Significance significance, const QColor& usual)
{
    constexpr std::array<Rgb, 5> colors{0, 0xD7301F, 0x2B83D6, 0xE6B000, 0x999999};
    return significance == Significance::None ? usual : QColor(colors[int(significance)]);
}

class ItemTrack : public LocusTrack {
public:
    ItemTrack(std::shared_ptr<const OverlayData> overlay, ScoresInView scores, double top)
        : m_overlay(std::move(overlay)),
          m_items(m_overlay->items),
          m_scores(m_items.areVariants ? std::move(scores) : ScoresInView()),
          m_top(top)
    {
    }

    TrackData load(const TrackRequest& request) const override
    {
        const auto [first, last] = m_items.near(request.region);
        // A long deletion is scored where it is in view.
        Regions regions(m_items.regions.begin() + ptrdiff_t(first), m_items.regions.begin() + ptrdiff_t(last));
        for (Region& region : regions)
            region = region.clippedTo(request.region);
        const ScoreFunction available = m_scores ? m_scores(request) : ScoreFunction();
        const std::vector<Statistics> scores =
            available ? statisticsOf(available, regions, request.progress) : std::vector<Statistics>(regions.size());
        // Of items that would cover each other, one is kept.
        TrackData loaded{request.emptyBins()};
        IdMap drawn;
        const Position grain = request.binWidth * (regions.size() > 3000 ? 3 : 1);
        for (size_t i = 0; i < regions.size(); ++i) {
            const uint64_t level =
                std::isnan(scores[i].highest) ? 31 : std::lround(std::min(scores[i].highest / m_top, 1.0) * 16);
            const uint64_t extent = m_items.areVariants ? 0 : regions[i].end / grain;
            if (!regions[i].isEmpty()
                && drawn
                       .add(mixBits(uint64_t(regions[i].start / grain) << 32 | extent) + level * 8
                            + uint64_t(m_items.significance[first + i]))
                       .second)
                loaded.items.emplace_back(first + i, scores[i].highest);
        }
        // Pathogenic variants are drawn last, on top.
        std::ranges::stable_sort(loaded.items, {}, [&](const auto& item) {
            return m_items.significance[item.first] == Significance::Pathogenic;
        });
        return loaded;
    }

    void paint(const TrackCanvas& canvas, const TrackData& data) const override
    {
        if (data.bins.region.chromosome != canvas.view.chromosome)
            return;
        if (data.items.empty())
            paintText(canvas.painter, canvas.area, Qt::AlignHCenter, "none here",
                      canvas.theme.faded(canvas.theme.faint, 0.7), figureFont(false, 10));
        m_items.areVariants ? paintVariants(canvas, data) : paintRegions(canvas, data);
    }

    QString describe(const TrackData& data, const Viewport& view, double position, double) const override
    {
        const double reach = m_items.areVariants ? 4 * view.basesPerUnit() : view.basesPerUnit();
        QStringList lines;
        for (const auto& [index, score] : data.items) {
            if (m_items.regions[index].start <= position + reach && m_items.regions[index].end > position - reach
                && lines.size() < 8) {
                const QStringList parts{m_items.name(index), formatCount(m_items.regions[index].start + 1),
                                        m_items.detail(index).left(40),
                                        enumNames(Significance())[int(m_items.significance[index])],
                                        std::isnan(score) ? QString() : "score " + formatNumber(score)};
                lines << parts.join(' ').simplified();
            }
        }
        return lines.join('\n');
    }

    std::vector<LegendEntry> legend(const TrackData& data, const Theme& theme) const override
    {
        std::vector<LegendEntry> entries;
        for (const Significance kind :
             {Significance::Pathogenic, Significance::Benign, Significance::Uncertain, Significance::Other}) {
            if (std::ranges::any_of(data.items,
                                    [&](const auto& item) { return m_items.significance[item.first] == kind; }))
                entries.push_back({enumNames(kind)[int(kind)], significanceColor(kind, theme.text), true});
        }
        return entries;
    }

private:
    void paintVariants(const TrackCanvas& canvas, const TrackData& data) const
    {
        constexpr double radius = 2.6;
        const QRectF area = canvas.area.adjusted(0, radius, 0, -radius);
        const bool isCrowded = data.items.size() > 600;
        canvas.painter.save();
        canvas.painter.setRenderHint(QPainter::Antialiasing, !isCrowded);
        for (const auto& [index, score] : data.items) {
            const double x = canvas.view.x(m_items.regions[index].start + 0.5);
            if (x < area.left() || x > area.right())
                continue;
            const QColor fill = significanceColor(m_items.significance[index], colorOr(canvas.theme.text));
            const QPointF dot(x,
                              area.bottom() - (std::isnan(score) ? 0 : std::min(score / m_top, 1.0)) * area.height());
            if (isCrowded && !std::isnan(score)) {
                canvas.painter.fillRect(QRectF(dot - QPointF(1.5, 1.5), QSizeF(3, 3)), fill);
                continue;
            }
            // A variant without a score is hollow, so that it does not pass for one that scores 0.
            canvas.painter.setPen(QPen(std::isnan(score) ? fill : canvas.theme.background, 0.7));
            canvas.painter.setBrush(std::isnan(score) ? canvas.theme.background : fill);
            canvas.painter.drawEllipse(dot, radius, radius);
        }
        canvas.painter.restore();
        if (m_scores)
            paintScale(canvas, 0, m_top);
    }

    void paintRegions(const TrackCanvas& canvas, const TrackData& data) const
    {
        const QColor fill = colorOr(0x882255);
        const QFont font = figureFont(false, 10);
        const bool hasNames = canvas.area.height() >= 20 && data.items.size() < 200;
        const double thickness = hasNames ? canvas.area.height() - 12 : canvas.area.height();
        double namedUpTo = -INFINITY;
        for (const auto& [index, score] : data.items) {
            const Region& region = m_items.regions[index];
            if (!region.overlaps(canvas.view.region()))
                continue;
            const double left = canvas.view.clippedX(region.start);
            canvas.painter.fillRect(
                QRectF(left, canvas.area.top(), std::max(canvas.view.clippedX(region.end) - left, 1.0), thickness),
                fill);
            const double right = hasNames ? left + textWidth(m_items.name(index), font) : INFINITY;
            if (left > namedUpTo && right < canvas.area.right()) {
                paintText(canvas.painter, {left, canvas.area.bottom() - 11, 0, 11}, Qt::AlignLeft, m_items.name(index),
                          canvas.theme.text, font);
                namedUpTo = right + 6;
            }
        }
    }

    std::shared_ptr<const OverlayData> m_overlay;
    const Items& m_items;
    ScoresInView m_scores;
    double m_top;
};

}

std::unique_ptr<LocusTrack> itemTrack(std::shared_ptr<const OverlayData> overlay, ScoresInView scores, double top)
{
    return std::make_unique<ItemTrack>(std::move(overlay), std::move(scores), top);
}

}
