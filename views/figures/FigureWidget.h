#pragma once

#include "views/figures/Figure.h"

#include <QWidget>

namespace fitcanyon {

/// Shows a figure at the widget's width, with its tooltips and links, or a hint while there is none.
class FigureWidget : public QWidget {
    Q_OBJECT

public:
    explicit FigureWidget(QWidget* parent = nullptr);

    void setFigure(std::shared_ptr<const Figure> figure, const QString& hint = {});
    const std::shared_ptr<const Figure>& figure() const { return m_figure; }

signals:
    void linkClicked(const Link& link);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    double scale() const;
    void fitHeight();

    std::shared_ptr<const Figure> m_figure;
    QString m_hint;
    QPixmap m_painted;
};

/// A view that has figures to export.
class FigureSource {
public:
    FigureSource() = default;
    virtual ~FigureSource() = default;
    Q_DISABLE_COPY_MOVE(FigureSource)

    virtual Figures figures() const = 0;
};

}
