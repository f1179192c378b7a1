#include "views/locus/LocusTrack.h"

#include "model/core/Text.h"

namespace fitcanyon {
namespace {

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

void LocusTrack::paintLabel(const TrackCanvas& canvas) const
{
    const bool isTall = canvas.label.height() >= 28;
    const double width = canvas.label.width() - (isTall ? 32 : 8);
    const QFont font = figureFont(isTall && model, 11);
    const bool hasTwoLines = isTall && !subtitle.isEmpty();
    const QRectF line(canvas.label.left() + 6, canvas.label.center().y() - (hasTwoLines ? 13 : 6.5), width, 13);
    paintText(canvas.painter, line, Qt::AlignLeft,
              elided(isTall || subtitle.isEmpty() ? title : title + ", " + subtitle, width, font), canvas.theme.text,
              font);
    if (hasTwoLines)
        paintText(canvas.painter, line.translated(0, 13), Qt::AlignLeft, elided(subtitle, width, figureFont(false, 10)),
                  canvas.theme.faint, figureFont(false, 10));
}

void paintScale(const TrackCanvas& canvas, double low, double high)
{
    if (canvas.label.height() < 28)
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
