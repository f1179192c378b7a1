#include "views/export/Page.h"

#include "model/core/Error.h"
#include "model/core/OutputFile.h"
#include "model/core/Text.h"
#include "views/figures/AxesCanvas.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace fitcanyon {
namespace {

constexpr double panelLetterWidth = 16;
constexpr double pageMargin = 3;

double panelWidth(size_t figures, const PageSettings& settings)
{
    const auto columns = double(std::clamp<size_t>(settings.columns, 1, figures));
    return (settings.widthInUnits() - 2 * pageMargin) / columns - (figures > 1 ? panelLetterWidth : 0);
}

class RecordedFigure : public Figure {
public:
    RecordedFigure(const Figure& figure, double width)
        : m_title(figure.title()),
          m_table(figure.table({})),
          m_width(std::max(width, figure.minimumWidth())),
          m_height(figure.heightFor(m_width))
    {
        QPainter recorder(&m_picture);
        recorder.setRenderHint(QPainter::Antialiasing);
        figure.paint(recorder, {m_width, m_height}, Theme::light());
    }

    QString title() const override { return m_title; }
    double minimumWidth() const override { return m_width; }
    double heightFor(double, const Progress&) const override { return m_height; }
    void paint(QPainter& painter, const QSizeF&, const Theme&, const Progress&) const override
    {
        playPicture(painter, {}, m_picture);
    }
    Table table(const Progress&) const override { return m_table; }

private:
    QString m_title;
    Table m_table;
    double m_width;
    double m_height;
    QPicture m_picture;
};

}

Figures recordedForAnyThread(const Figures& figures, const PageSettings& settings)
{
    Figures recorded;
    for (const auto& figure : figures)
        recorded.push_back(figure->needsGuiThread()
                               ? std::make_shared<RecordedFigure>(*figure, panelWidth(figures.size(), settings))
                               : figure);
    return recorded;
}

Page::Page(const Figures& figures, const PageSettings& settings, const Progress& progress) : m_settings(settings)
{
    if (figures.empty())
        throw Error("There is no figure to export.");
    const Theme& theme = Theme::light();
    const double width = panelWidth(figures.size(), settings);
    const double indent = figures.size() > 1 ? panelLetterWidth : 0;
    QPicture picture;
    QPainter painter(&picture);
    double top = pageMargin;
    if (settings.simulated) {
        const QFont font = figureFont(
            true, textWidth(simulatedNotice, figureFont(true)) < settings.widthInUnits() - 20 ? figureFontSize : 8);
        paintText(painter, {pageMargin + 6, top, 0, 18}, Qt::AlignLeft, simulatedNotice, theme.warning, font);
        top += 18;
    }
    double bottom = top;
    for (size_t index = 0; index < figures.size(); ++index) {
        const size_t column = index % std::max(settings.columns, 1);
        top = column == 0 && index > 0 ? bottom + 8 : top;
        const QPointF corner(pageMargin + double(column) * (width + indent), top);
        if (indent > 0)
            paintText(painter, {corner, QSizeF(indent, 22)}, Qt::AlignLeft, QString(QChar(int('a' + index % 26))),
                      theme.text, figureFont(true, 16));
        const double scale = std::min(1.0, width / figures[index]->minimumWidth());
        const Progress own = progress.part(double(index) / double(figures.size()),
                                           double(index + 1) / double(figures.size()), "Drawing");
        const QSizeF size(width / scale, figures[index]->heightFor(width / scale, own));
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(corner + QPointF(indent, 0));
        painter.scale(scale, scale);
        figures[index]->paint(painter, size, theme, own);
        painter.restore();
        bottom = std::max(bottom, top + size.height() * scale);
        m_smallestScale = std::min(m_smallestScale, scale);
    }
    painter.end();
    m_size = {settings.widthInUnits(), bottom + pageMargin};
    m_recording = QByteArray(picture.data(), picture.size());
}

void Page::paint(QPainter& painter, double width) const
{
    // Playing moves a picture's read position, so each use has its own.
    QPicture picture;
    picture.setData(m_recording.data(), uint(m_recording.size()));
    painter.save();
    painter.scale(width / m_size.width(), width / m_size.width());
    painter.fillRect(QRectF(QPointF(), m_size), Qt::white);
    playPicture(painter, {}, picture);
    painter.restore();
}

QImage Page::image(int widthInPixels) const
{
    const QSize pixels(widthInPixels, int(std::ceil(widthInPixels * m_size.height() / m_size.width())));
    constexpr double mostPixels = 4e8;
    if (std::max(pixels.width(), pixels.height()) > 32'000 || double(pixels.width()) * pixels.height() > mostPixels)
        throw Error(QString("An image of %1 by %2 pixels is too large. Lower the resolution, or export PDF or SVG.")
                        .arg(pixels.width())
                        .arg(pixels.height()));
    // With an alpha channel, text gets no coloured fringes meant for a screen.
    QImage image(pixels, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::white);
    QPainter painter(&image);
    paint(painter, widthInPixels);
    painter.end();
    image.setDotsPerMeterX(int(std::lround(1000 * widthInPixels / m_settings.widthMm)));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

QByteArray Page::svg() const
{
    // The generator takes its size in whole dots.
    constexpr int dotsPerMm = 10;
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(254);
    generator.setSize((sizeMm() * dotsPerMm).toSize());
    generator.setViewBox(QRectF(QPointF(), m_size));
    generator.setTitle(m_settings.simulated ? simulatedNotice : "FitCanyon figure");
    generator.setDescription("Made with FitCanyon " FITCANYON_VERSION);
    QPainter painter(&generator);
    paint(painter, m_size.width());
    painter.end();
    return buffer.data();
}

QByteArray Page::pdf() const
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("FitCanyon " FITCANYON_VERSION);
    writer.setPageLayout({QPageSize(sizeMm() + QSizeF(0, 0.3), QPageSize::Millimeter, {}, QPageSize::ExactMatch),
                          QPageLayout::Portrait,
                          {}});
    QPainter painter(&writer);
    paint(painter, writer.width());
    painter.end();
    return buffer.data();
}

void Page::save(const QString& path) const
{
    const QString ending = QFileInfo(path).suffix().toLower();
    if (ending != "png")
        return writeFile(path, ending == "pdf" ? pdf() : svg());
    OutputFile file(path);
    if (!image(int(std::lround(m_settings.widthMm / 25.4 * m_settings.dpi)))
             .convertToFormat(QImage::Format_RGB32)
             .save(&file.device(), "PNG", 70))
        throw writeFailure(path, file.device().errorString());
    file.commit();
}

void exportFigures(const QString& path, const Figures& figures, const PageSettings& settings, const Progress& progress)
{
    const QString ending = QFileInfo(path).suffix().toLower();
    if (!QStringList{"pdf", "svg", "png", "tsv"}.contains(ending))
        throw Error(path, "the name should end in .pdf, .svg or .png, or in .tsv for the numbers");
    if (ending != "tsv") {
        const Page page(figures, settings, progress);
        progress.check();
        return page.save(path);
    }
    QByteArrayList tables;
    for (const auto& figure : figures) {
        if (const QByteArray table = toTsv(figure->table(progress), settings.simulated); !tables.contains(table))
            tables << table;
    }
    writeFile(path, tables.join('\n'));
}

}
