#include "views/setup/CutEditor.h"

#include "views/figures/AxesCanvas.h"

#include <QMouseEvent>

namespace fitcanyon {

CutEditor::CutEditor(QWidget* parent) : QWidget(parent)
{
    setMouseTracking(true);
    setMinimumSize(300, 180);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CutEditor::setSignal(const QString& name, std::vector<HistogramBar> histogram, std::vector<double> cuts)
{
    m_name = name;
    m_histogram = std::move(histogram);
    m_cuts = std::move(cuts);
    m_dragged = -1;
    const auto positive = std::ranges::upper_bound(m_histogram, 0.0F, {}, &HistogramBar::value);
    m_low = m_histogram.empty() ? 0 : m_histogram.front().value;
    m_high = m_histogram.empty() ? 1 : m_histogram.back().value;
    // Most signals span decades. Their zeros then go in the first bar.
    m_isLogarithmic = m_low >= 0 && positive != m_histogram.end() && m_high > 30 * positive->value && m_high > 0;
    if (m_isLogarithmic) {
        m_low = std::max<double>(positive->value, m_high * 1e-6) / 2;
        m_high *= 1.2;
    } else {
        const double margin = m_high > m_low ? 0.03 * (m_high - m_low) : 1;
        std::tie(m_low, m_high) = std::pair(m_low - margin, m_high + margin);
    }
    update();
}

double CutEditor::xOf(double value) const
{
    const double share = m_isLogarithmic ? std::log(std::max(value, m_low) / m_low) / std::log(m_high / m_low)
                                         : (value - m_low) / (m_high - m_low);
    return m_area.left() + std::clamp(share, 0.0, 1.0) * m_area.width();
}

double CutEditor::valueAt(double x) const
{
    const double share = std::clamp((x - m_area.left()) / m_area.width(), 0.0, 1.0);
    return QString::number(m_isLogarithmic ? m_low * std::pow(m_high / m_low, share) : std::lerp(m_low, m_high, share),
                           'g', 3)
        .toDouble();
}

int CutEditor::cutNear(double x) const
{
    const auto nearest = std::ranges::min_element(m_cuts, {}, [&](double cut) { return std::abs(xOf(cut) - x); });
    return nearest != m_cuts.end() && std::abs(xOf(*nearest) - x) < 7 ? int(nearest - m_cuts.begin()) : -1;
}

void CutEditor::paintEvent(QPaintEvent*)
{
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    constexpr int bars = 64;
    constexpr double fewestBases = 0.5;
    double total = 1;
    for (const HistogramBar& bar : m_histogram)
        total += bar.bases;
    AxesCanvas axes(theme);
    axes.setValues(Qt::Horizontal, m_name, m_low, m_high, m_isLogarithmic);
    axes.setValues(Qt::Vertical, "Bases", fewestBases, total, true);
    m_area = axes.render(painter, QRectF(rect()).adjusted(0, 16, 0, 0));

    std::array<double, bars> bases{};
    for (const HistogramBar& bar : m_histogram)
        bases[std::min(int((xOf(bar.value) - m_area.left()) / m_area.width() * bars), bars - 1)] += bar.bases;
    for (int bar = 0; bar < bars; ++bar) {
        const double height =
            bases[bar] > 0 ? m_area.height() * std::log(bases[bar] / fewestBases) / std::log(total / fewestBases) : 0;
        painter.fillRect(QRectF(m_area.left() + m_area.width() * bar / bars, m_area.bottom() - height,
                                m_area.width() / bars - 1, height),
                         theme.faded(theme.score, 0.6));
    }
    double labelledUpTo = -INFINITY;
    for (const double cut : m_cuts) {
        painter.fillRect(QRectF(xOf(cut) - 1, m_area.top(), 2, m_area.height()), theme.highlight);
        const double half = textWidth(QString::number(cut)) / 2;
        if (xOf(cut) - half > labelledUpTo) {
            paintText(painter, {xOf(cut), 2, 0, 16}, Qt::AlignHCenter, QString::number(cut), theme.highlight);
            labelledUpTo = xOf(cut) + half + 4;
        }
    }
}

void CutEditor::announce()
{
    std::ranges::sort(m_cuts);
    m_cuts.erase(std::unique(m_cuts.begin(), m_cuts.end()), m_cuts.end());
    emit cutsChanged(m_cuts);
    update();
}

void CutEditor::mousePressEvent(QMouseEvent* event)
{
    m_dragged = cutNear(event->position().x());
    m_hasMoved = false;
}

void CutEditor::mouseMoveEvent(QMouseEvent* event)
{
    setCursor(m_dragged >= 0 || cutNear(event->position().x()) >= 0 ? Qt::SplitHCursor : Qt::ArrowCursor);
    if (m_dragged < 0)
        return;
    m_cuts[m_dragged] = valueAt(event->position().x());
    m_hasMoved = true;
    update();
}

void CutEditor::mouseReleaseEvent(QMouseEvent*)
{
    if (std::exchange(m_dragged, -1) >= 0 && m_hasMoved)
        announce();
}

void CutEditor::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const int near = cutNear(event->position().x()); near < 0)
        m_cuts.push_back(valueAt(event->position().x()));
    else if (m_cuts.size() > 1)
        m_cuts.erase(m_cuts.begin() + near);
    announce();
}

}
