#pragma once

#include "views/document/DocumentView.h"
#include "views/figures/FigureWidget.h"
#include "views/tree/TreeView.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QPushButton;
class QSlider;

namespace fitcanyon {

/// FitCons2: the tree with its threshold, beside the information bars and the synergy heatmap.
class TreePage : public DocumentView, public FigureSource {
public:
    explicit TreePage(Document* document);

    Figures figures() const override;

private:
    QLayout* makeThresholdControls();
    QPushButton* makeSteeringButton(const QString& text, bool forFeatures);
    void refresh() override;
    void showTrees();
    void setThreshold(double bits);
    TreeFigure::Options treeOptions() const;

    QSlider* m_slider;
    QDoubleSpinBox* m_threshold;
    QPushButton* m_suggested;
    QComboBox* m_layout;
    QCheckBox* m_heldOut;
    QWidget* m_controls;
    TreeView* m_view;
    TreeView* m_previousView;
    QWidget* m_previousPane;
    QLabel* m_comparison;
    FigureWidget* m_information;
    FigureWidget* m_synergy;
    std::optional<Tree> m_previous;
    /// While a fit runs: its stages still to be shown, so that even a quick tree appears split by split.
    std::deque<Tree> m_growing;
    QTimer m_growthClock;
};

}
