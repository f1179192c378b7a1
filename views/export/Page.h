#pragma once

#include "views/figures/Figure.h"

#include <QPicture>

namespace fitcanyon {

struct PageSettings {
    double widthMm = 183;
    double fontPoints = 7;
    int dpi = 300; ///< For PNG.
    int columns = 1;
    bool simulated = false;

    /// Figures always have text of one size in their own units; a smaller font is a wider page.
    double widthInUnits() const { return widthMm / 25.4 * 72 / fontPoints * figureFontSize; }
};

/// Figures painted once, as vectors, and ready for any format on any thread.
class Page {
public:
    /// Several figures become lettered panels. Off the GUI thread, pass figures through recordedForAnyThread() first.
    Page(const Figures& figures, const PageSettings& settings, const Progress& progress);

    QSizeF sizeMm() const { return m_size * m_settings.widthMm / m_size.width(); }
    /// The size of the text in the panel that had to shrink most.
    double smallestFontPoints() const { return m_settings.fontPoints * m_smallestScale; }
    /// At the painter's origin, this many of its units wide.
    void paint(QPainter& painter, double width) const;

    QImage image(int widthInPixels) const;
    QByteArray svg() const;
    QByteArray pdf() const;
    /// PDF, SVG or PNG, by the path's ending.
    void save(const QString& path) const;

private:
    PageSettings m_settings;
    QByteArray m_recording;
    QSizeF m_size;
    double m_smallestScale = 1;
};

/// On the GUI thread: replaces the figures that need it by recordings for these settings.
Figures recordedForAnyThread(const Figures& figures, const PageSettings& settings);

/// A page to PDF, SVG or PNG, or the numbers behind its figures to TSV, by the path's ending.
void exportFigures(const QString& path, const Figures& figures, const PageSettings& settings, const Progress& progress);

}
