#include "views/common/Theme.h"

#include "model/scores/Colors.h"

#include <QApplication>
#include <QFontMetricsF>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace fitcanyon {

namespace {

/// Fusion outlines a tick box in a shade of the window's colour, which cannot be seen in the dark.
class OutlinedFusion : public QProxyStyle {
public:
    OutlinedFusion() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        const bool isBox = element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck;
        if (!Theme::current().isDark || (!isBox && element != PE_IndicatorRadioButton))
            return;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Theme::dark().faint);
        painter->setBrush(Qt::NoBrush);
        const double radius = isBox ? 1 : option->rect.width() / 2.0;
        painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
        painter->restore();
    }
};

}

const Theme& Theme::light()
{
    static const Theme theme{false, 0xFFFFFF, 0x1C2128, 0x5F6B78, 0xD5DAE0, 0xC9CCD1, 0x1B3A6B, 0xE8710A, 0xB3261E};
    return theme;
}

const Theme& Theme::dark()
{
    static const Theme theme{true, 0x1B1E23, 0xE6E9ED, 0x9AA5B1, 0x3A4049, 0x55595F, 0x8CC4FF, 0xFFA340, 0xFF8A80};
    return theme;
}

const Theme& Theme::current()
{
    return QApplication::palette().base().color().lightness() < 128 ? dark() : light();
}

QColor Theme::faded(const QColor& color, double strength) const
{
    return mixColors(background.rgb() & 0xFFFFFF, color.rgb() & 0xFFFFFF, strength);
}

QColor Theme::legible(const QColor& color) const
{
    constexpr int darkest = 130;
    const int grey = qGray(color.rgb());
    return isDark && grey < darkest
        ? QColor(mixColors(color.rgb() & 0xFFFFFF, 0xFFFFFF, double(darkest - grey) / (255 - grey)))
        : color;
}

void applyTheme(bool dark)
{
    const Theme& theme = dark ? Theme::dark() : Theme::light();
    if (static bool isStyled = false; !std::exchange(isStyled, true))
        QApplication::setStyle(new OutlinedFusion);
    QPalette palette(QColor(dark ? 0x343941 : 0xF3F4F6), QColor(dark ? 0x262A30 : 0xF3F4F6));
    palette.setColor(QPalette::Base, theme.background);
    palette.setColor(QPalette::AlternateBase, theme.faded(theme.text, 0.04));
    palette.setColor(QPalette::ToolTipBase, theme.background);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faded(theme.text, 0.45));
    }
    palette.setColor(QPalette::PlaceholderText, theme.faint);
    palette.setColor(QPalette::Highlight, 0x2F6FBA);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, dark ? theme.score : QColor(0x1A5FB4));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

QFont figureFont(bool bold, int size)
{
    QFont font;
    font.setPixelSize(size);
    font.setBold(bold);
    // Widths must scale exactly, so that a layout holds at any zoom and in print.
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

double textWidth(const QString& text, const QFont& font)
{
    return QFontMetricsF(font).horizontalAdvance(text);
}

QString elided(const QString& text, double width, const QFont& font)
{
    return QFontMetricsF(font).elidedText(text.simplified(), Qt::ElideRight, width + 0.5);
}

QStringList wrapped(const QString& text, double width, const QFont& font, qsizetype mostLines)
{
    const QFontMetricsF metrics(font);
    QStringList lines;
    for (const QString& word : text.simplified().split(' ')) {
        if (lines.isEmpty()
            || (lines.size() < mostLines && metrics.horizontalAdvance(lines.back() + ' ' + word) > width))
            lines << word;
        else
            lines.back() += ' ' + word;
    }
    for (QString& line : lines)
        line = metrics.elidedText(line, Qt::ElideRight, width + 0.5);
    return lines;
}

QColor textOn(const QColor& fill)
{
    return qGray(fill.rgb()) > 140 ? QColor(0x111111) : QColor(Qt::white);
}

}
