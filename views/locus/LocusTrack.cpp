#include "views/locus/LocusTrack.h"

#include "model/core/Text.h"

namespace fitcanyon {
namespace {

/// From this height there is room for a scale and a second line.
constexpr int tallTrack = 28;

class MessageTrack : public LocusTrack {
public:
    explicit MessageTrack(QString message) : m_message(std::move(message)) {}

    void paint(const TrackCanvas& canvas, const TrackData&) const override
    {
        const QFont font = figureFont(false, 11);
        paintText(canvas.painter, canvas.area, Qt::AlignLeft, elided(m_message, canvas.area.width(), font),
                  canvas.theme.faint, font);
    }

    QString describe(const TrackData&, const Viewport&, double, double) const override { return m_message; }

private:
    QString m_message;
};

}

LocusTrack::Label LocusTrack::label() const
{
    if (height >= tallTrack)
        return {title, figureFont(model.has_value(), 11), subtitle, 32};
    return {subtitle.isEmpty() ? title : title + ", " + subtitle, figureFont(false, 11), {}, 8};
}

double LocusTrack::labelWidthInFigure() const
{
    const auto [first, font, second, margins] = label();
    return std::max(textWidth(first, font), textWidth(second, figureFont(false, 10))) + margins;
}

void LocusTrack::paintLabel(const TrackCanvas& canvas) const
{
    auto [first, font, second, margins] = label();
    const double width = canvas.label.width() - margins;
    const bool wraps = height >= tallTrack && textWidth(first, font) > width;
    // A cell type's score has its name in the title, so a figure can do without a description that has no room.
    if (canvas.isExport && model && !cellType.isEmpty() && (wraps || textWidth(second, figureFont(false, 10)) > width))
        second.clear();
    if (wraps && second.isEmpty()) {
        const QStringList lines = wrapped(first, width, font, 2);
        first = lines.front();
        second = lines.value(1);
    }
    const QRectF line(canvas.label.left() + 6, canvas.label.center().y() - (second.isEmpty() ? 6.5 : 13), width, 13);
    paintText(canvas.painter, line, Qt::AlignLeft, elided(first, width, font), canvas.theme.text, font);
    if (!second.isEmpty())
        paintText(canvas.painter, line.translated(0, 13), Qt::AlignLeft, elided(second, width, figureFont(false, 10)),
                  canvas.theme.faint, figureFont(false, 10));
}

void paintScale(const TrackCanvas& canvas, double low, double high)
{
    if (canvas.label.height() < tallTrack)
        return;
    const QRectF top(canvas.label.left(), canvas.area.top(), canvas.label.width() - 3, 9);
    paintText(canvas.painter, top, Qt::AlignRight, formatNumber(high), canvas.theme.faint, figureFont(false, 9));
    paintText(canvas.painter, top.translated(0, canvas.area.height() - 9), Qt::AlignRight, formatNumber(low),
              canvas.theme.faint, figureFont(false, 9));
}

std::unique_ptr<LocusTrack> messageTrack(const QString& message)
{
    return std::make_unique<MessageTrack>(message);
}

}
