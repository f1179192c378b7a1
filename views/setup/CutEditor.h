#pragma once

#include "model/features/Track.h"

#include <QWidget>

namespace fitcanyon {

/// A signal's histogram with cuts to drag. A double click adds or removes one.
class CutEditor : public QWidget {
    Q_OBJECT

public:
    explicit CutEditor(QWidget* parent = nullptr);

    void setSignal(const QString& name, std::vector<HistogramBar> histogram, std::vector<double> cuts);
    /// Where a value is drawn.
    double xOf(double value) const;

signals:
    void cutsChanged(const std::vector<double>& cuts);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    double valueAt(double x) const;
    /// -1 if none is near.
    int cutNear(double x) const;
    void announce();

    QString m_name;
    std::vector<HistogramBar> m_histogram;
    std::vector<double> m_cuts;
    double m_low = 0;
    double m_high = 1;
    bool m_isLogarithmic = false;
    QRectF m_area;
    int m_dragged = -1;
    bool m_hasMoved = false;
};

}
