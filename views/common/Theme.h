#pragma once

#include <QColor>
#include <QFont>

namespace fitcanyon {

/// The colours that figures are painted in. Exports are always light.
struct Theme {
    static const Theme& light();
    static const Theme& dark();
    /// That of the application's palette.
    static const Theme& current();

    /// A colour pulled towards the background.
    QColor faded(const QColor& color, double strength) const;

    /// A dark colour made light enough for the dark theme.
    QColor legible(const QColor& color) const;

    bool isDark;
    QColor background;
    QColor text;
    QColor faint; ///< Secondary text.
    QColor line;
    QColor noData;
    QColor score;
    QColor highlight;
    QColor warning;
};

void applyTheme(bool dark);

/// Figures are laid out for text of this many units. An export scales them so that it has the chosen size in points.
constexpr int figureFontSize = 12;
QFont figureFont(bool bold = false, int size = figureFontSize);
double textWidth(const QString& text, const QFont& font = figureFont());
QString elided(const QString& text, double width, const QFont& font = figureFont());
/// Lines of at most this width; the last of `mostLines` is cut short if need be.
QStringList wrapped(const QString& text, double width, const QFont& font, qsizetype mostLines = 99);
/// Black or white, whichever can be read on `fill`.
QColor textOn(const QColor& fill);

}
