#include "views/figures/AxesCanvas.h"

#include <QPicture>

#include <qcustomplot.h>

namespace fitcanyon {

AxesCanvas::AxesCanvas(const Theme& theme) : m_theme(theme), m_plot(std::make_unique<QCustomPlot>())
{
    m_plot->setBackground(Qt::NoBrush);
    m_plot->setLocale(QLocale::English);
    m_plot->axisRect()->setMinimumMargins({8, 6, 14, 4});
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->setTickLabelFont(figureFont(false, 11));
        axis->setTickLabelColor(theme.text);
        axis->setLabelFont(figureFont(false, 11));
        axis->setLabelColor(theme.text);
        axis->setSubTicks(false);
        axis->setPadding(2);
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->grid()->setVisible(false);
    }
}

AxesCanvas::~AxesCanvas() = default;

void AxesCanvas::setCategories(Qt::Orientation orientation, size_t count, const QStringList& names, bool upright)
{
    QCPAxis* axis = orientation == Qt::Horizontal ? m_plot->xAxis : m_plot->yAxis;
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    if (orientation == Qt::Horizontal) {
        for (qsizetype i = 0; i < names.size(); ++i)
            ticker->addTick(double(i) + 0.5, names[i]);
    } else {
        // QCustomPlot would centre the lines of a wrapped name, so render() writes these.
        m_rowNames = names;
        axis->setPadding(int(widthOfNames(names)) + nameGap + 4);
    }
    axis->setTicker(ticker);
    axis->setNumberFormat("g"); // keeps it from reading "1e5" in a name as a power
    axis->setRange(0, double(count));
    axis->setRangeReversed(orientation == Qt::Vertical);
    axis->setTickLabelRotation(upright ? -90 : 0);
    axis->setTickLabelPadding(orientation == Qt::Horizontal ? nameGap : 0);
}

void AxesCanvas::setValues(Qt::Orientation orientation, const QString& title, double low, double high, bool logarithmic)
{
    QCPAxis* axis = orientation == Qt::Horizontal ? m_plot->xAxis : m_plot->yAxis;
    if (logarithmic) {
        axis->setScaleType(QCPAxis::stLogarithmic);
        axis->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    }
    axis->setRange(low, high);
    axis->setLabel(title);
    axis->setBasePen(QPen(m_theme.faint, 0.8));
    axis->grid()->setVisible(true);
    axis->grid()->setPen(QPen(m_theme.line, 0.6));
    axis->grid()->setZeroLinePen(Qt::NoPen);
}

QRectF AxesCanvas::render(QPainter& painter, const QRectF& area)
{
    QPicture picture;
    QCPPainter recorder(&picture);
    recorder.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    m_plot->toPainter(&recorder, int(area.width()), int(area.height()));
    recorder.end();
    playPicture(painter, area.topLeft(), picture);
    const QRectF inner = QRectF(m_plot->axisRect()->rect()).translated(area.topLeft());
    for (qsizetype row = 0; row < m_rowNames.size(); ++row) {
        constexpr double lineHeight = 13;
        const QStringList lines = m_rowNames[row].split('\n');
        const double middle = inner.top() + (double(row) + 0.5) * inner.height() / double(m_rowNames.size());
        QRectF box(inner.left() - nameGap, middle - lineHeight * double(lines.size()) / 2, 0, lineHeight);
        for (const QString& line : lines) {
            paintText(painter, box, Qt::AlignRight, line, m_theme.text, figureFont(false, 11));
            box.translate(0, lineHeight);
        }
    }
    return inner;
}

double widthOfNames(const QStringList& names)
{
    double widest = 0;
    for (const QString& name : names.join('\n').split('\n'))
        widest = std::max(widest, textWidth(name, figureFont(false, 11)));
    return widest;
}

void playPicture(QPainter& painter, const QPointF& corner, const QPicture& picture)
{
    painter.save();
    painter.translate(corner);
    painter.scale(double(picture.logicalDpiX()) / painter.device()->logicalDpiX(),
                  double(picture.logicalDpiY()) / painter.device()->logicalDpiY());
    painter.drawPicture(0, 0, picture);
    painter.restore();
}

}
