#include "views/tree/TreePage.h"

#include "model/analysis/Analyses.h"
#include "model/core/Text.h"
#include "model/project/Design.h"
#include "model/project/SettingOptions.h"
#include "views/common/CheckList.h"
#include "views/common/Widgets.h"
#include "views/document/ModelStatus.h"
#include "views/figures/PlotFigure.h"
#include "views/tree/NodePanel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QScrollArea>
#include <QSlider>
#include <QSplitter>

namespace fitcanyon {
namespace {

/// The slider moves along the threshold's logarithm.
constexpr double sliderStepsPerDecade = 100;
constexpr int thresholdMergeId = 1;

void showAnalysis(FigureWidget& widget, const AnalysisResult& result)
{
    widget.setFigure(result.plots.empty() ? nullptr : PlotFigure::of(result.plots.front(), result.table),
                     result.summary);
}

}

TreePage::TreePage(Document* document)
    : DocumentView(document),
      m_slider(new QSlider(Qt::Horizontal)),
      m_threshold(new QDoubleSpinBox),
      m_suggested(new QPushButton),
      m_layout(new QComboBox),
      m_heldOut(new QCheckBox("Held-out bits")),
      m_view(new TreeView),
      m_previousView(new TreeView),
      m_comparison(captionLabel({})),
      m_information(new FigureWidget),
      m_synergy(new FigureWidget)
{
    m_view->setObjectName("tree");
    m_previousView->setObjectName("previousTree");
    m_information->setObjectName("information");
    m_synergy->setObjectName("synergy");
    m_controls = widgetOf(makeThresholdControls());
    const auto closePrevious = [this] {
        m_previous.reset();
        showTrees();
    };
    m_previousPane = widgetOf(
        columnOf({rowOf({m_comparison, Stretch(), actionButton("Close", this, closePrevious)}), m_previousView}, 1));
    auto* trees = new QSplitter(Qt::Vertical);
    trees->addWidget(m_view);
    trees->addWidget(m_previousPane);
    auto* panes = new QSplitter;
    panes->addWidget(widgetOf(columnOf({trees, new NodePanel(document)}, 0)));
    panes->addWidget(scrolling(widgetOf(columnOf({m_information, m_synergy}))));
    panes->setStretchFactor(0, 1);
    panes->setSizes({900, 400});
    setLayout(columnOf({new ModelStatus(document, ScoreModel::FitCons), m_controls, panes}, 2));
    layout()->setContentsMargins(6, 6, 6, 6);

    connect(m_view, &TreeView::nodePicked, this,
            [document](const std::optional<QString>& path) { document->setLink({.nodePath = path}); });
    for (FigureWidget* widget : {m_information, m_synergy})
        connect(widget, &FigureWidget::linkClicked, document, &Document::setLink);
    connect(document, &Document::linkChanged, this, [this] { isVisible() ? showTrees() : invalidate(); });
    connect(document, &Document::treeChanged, this,
            [this] { m_previous = m_slider->isSliderDown() || m_threshold->hasFocus() ? m_previous : std::nullopt; });
    connect(document, &Document::treeSteered, this, [this](const Tree& before) { m_previous = before; });
    connect(document, &Document::treeGrowing, this, [this](const Tree& tree) {
        const Tree cut = tree.cutAt(project().tree.minBits);
        if (m_growing.empty() || m_growing.back().nodes.size() != cut.nodes.size())
            m_growing.push_back(cut);
        if (!m_growthClock.isActive())
            m_growthClock.start(0);
    });
    connect(&m_growthClock, &QTimer::timeout, this, [this] {
        showTrees();
        // The whole growth takes about a second to show, however many splits it has.
        m_growthClock.setInterval(std::min<int>(90, 1000 / int(m_growing.size() + 1)));
        if (m_growing.size() > 1 || (!m_growing.empty() && !this->document().isFitting(ScoreModel::FitCons)))
            m_growing.pop_front();
        else if (m_growing.empty())
            m_growthClock.stop();
    });
    refreshOn(&Document::treeChanged, &Document::dataChanged);
}

QLayout* TreePage::makeThresholdControls()
{
    m_slider->setObjectName("thresholdSlider");
    m_slider->setAccessibleName("Threshold");
    m_threshold->setObjectName("threshold");
    m_threshold->setAccessibleName("Threshold in bits");
    m_threshold->setSuffix(" bits");
    m_threshold->setDecimals(minBitsOption.decimals);
    m_threshold->setKeyboardTracking(false);
    connect(m_slider, &QSlider::valueChanged, this,
            [this](int step) { setThreshold(std::round(std::pow(10, step / sliderStepsPerDecade))); });
    connect(m_threshold, &QDoubleSpinBox::valueChanged, this, &TreePage::setThreshold);
    m_suggested->setToolTip(
        plainTooltip("The smallest tree that keeps 97% of the information that holds on held-out stretches."));
    connect(m_suggested, &QPushButton::clicked, this,
            [this] { setThreshold(suggestedThreshold(project().treeFit->grown)); });
    m_layout->addItems({"Layout: automatic", "Layout: branching", "Layout: outline"});
    m_layout->setAccessibleName("Layout");
    connect(m_layout, &QComboBox::currentIndexChanged, this, &TreePage::showTrees);
    m_heldOut->setToolTip(plainTooltip(explain("held out")));
    connect(m_heldOut, &QCheckBox::toggled, this, &TreePage::showTrees);
    return rowOf({captionLabel("Threshold", "Splits that gain less than this are not made. " + explain("bits")),
                  m_slider, m_threshold, m_suggested, makeSteeringButton("Features", true),
                  makeSteeringButton("Cell types", false), m_heldOut, m_layout,
                  actionButton("Fit to view", this, [this] { m_view->fitToView(); })},
                 1);
}

QPushButton* TreePage::makeSteeringButton(const QString& text, bool forFeatures)
{
    const auto features = [this] {
        QStringList names;
        for (const FeatureLevels& feature : project().treeFit->grown.features)
            names << feature.name;
        return names;
    };
    const auto fill = [=, this](CheckList& list) {
        QStringList names = forFeatures ? features() : QStringList();
        QStringList labels;
        for (const int index : forFeatures || !document().data()
                 ? std::vector<int>()
                 : document().workspace().cellTypes(ScoreModel::FitCons)) {
            names << document().data()->cellTypes[index].name;
            labels << document().data()->cellTypes[index].title();
        }
        QStringList ticked = forFeatures ? names : project().treeFit->cellTypes;
        ticked.removeIf([&](const QString& name) { return forFeatures && project().tree.without.contains(name); });
        list.setNames(names, ticked, labels);
        list.setEnabled(!project().treeFit->digest.isEmpty());
    };
    QPushButton* button = tickMenuButton(text, fill, [=, this](const QStringList& ticked) {
        document().steer("Change the tree's " + text.toLower(), [=, all = features()](TreeSettings& settings) {
            settings.chosenSplits.clear();
            if (forFeatures)
                (settings.without = all).removeIf([&](const QString& name) { return ticked.contains(name); });
            else
                std::tie(settings.choice.features, settings.choice.cellTypes) = std::tie(all, ticked);
        });
    });
    button->setObjectName(forFeatures ? "steerFeatures" : "steerCellTypes");
    button->setToolTip("Untick some, and see the new tree beside this one.");
    return button;
}

void TreePage::setThreshold(double bits)
{
    // The slider and the box round, perhaps to less than the tree was grown to.
    if (const auto& fit = project().treeFit)
        bits = std::max(bits, fit->grownToBits);
    if (bits != project().tree.minBits)
        document().edit(
            "Change the threshold", [&](Project& project) { project.tree.minBits = bits; }, thresholdMergeId);
}

TreeFigure::Options TreePage::treeOptions() const
{
    return {document().workspace().featureNames(),
            TreeFigure::Layout(m_layout->currentIndex()),
            {},
            document().nodeNotes(),
            m_heldOut->isChecked(),
            document().link()};
}

void TreePage::showTrees()
{
    const double minBits = project().tree.minBits;
    if (!m_growing.empty())
        m_view->setTree(m_growing.front(), {document().workspace().featureNames()});
    else if (project().treeFit)
        m_view->setTree(document().workspace().tree(), treeOptions());
    else
        m_view->clear("FitCons2 grows a tree that sorts bases into classes by their features, and scores each class by "
                      "the natural selection on it.\n\nThe line beside Fit FitCons2 says what it will use, or what it "
                      "still needs.");

    m_previousPane->setVisible(m_previous && project().treeFit);
    if (!m_previous || !project().treeFit)
        return;
    TreeFigure::Options options = treeOptions();
    options.highlight.nodePath.reset();
    m_previousView->setTree(m_previous->cutAt(minBits), options);
    m_comparison->setText("The tree before had " + formatNumber(m_previous->cutAt(minBits).totalBits())
                          + " bits; the new one has " + formatNumber(document().workspace().tree().totalBits())
                          + ". Edit › Undo brings it back.");
}

void TreePage::refresh()
{
    showTrees();
    const auto& fit = project().treeFit;
    m_controls->setEnabled(bool(fit));
    m_suggested->setText(fit ? "Suggested: " + formatNumber(suggestedThreshold(fit->grown)) : "Suggested");
    const double lowest = fit ? fit->grownToBits : lowestUsualBits;
    const double highest = std::max({fit ? 1.2 * fit->grown.nodes[0].bits : 0, 100.0, project().tree.minBits});
    const QSignalBlocker sliderBlocker(m_slider);
    const QSignalBlocker boxBlocker(m_threshold);
    m_slider->setRange(int(std::ceil(sliderStepsPerDecade * std::log10(lowest))),
                       int(sliderStepsPerDecade * std::log10(highest)));
    m_threshold->setRange(fit ? lowest : minBitsOption.low, minBitsOption.high);
    m_threshold->setValue(project().tree.minBits);
    // Several steps of the slider round to one threshold, and it must not snap back between them.
    if (std::round(std::pow(10, m_slider->value() / sliderStepsPerDecade)) != project().tree.minBits)
        m_slider->setValue(int(std::lround(sliderStepsPerDecade * std::log10(project().tree.minBits))));
    if (!fit) {
        m_information->setFigure(nullptr, "After the fit: how much each feature tells about selection.");
        return m_synergy->setFigure(nullptr, "After the fit: which features tell more together than apart.");
    }
    showAnalysis(*m_information, analyseInformation(document().workspace(), {}, {}));
    showAnalysis(*m_synergy, analyseSynergy(document().workspace(), {}, {}));
}

Figures TreePage::figures() const
{
    if (!project().treeFit)
        return {};
    TreeFigure::Options options = treeOptions();
    options.highlight = {};
    Figures all{std::make_shared<TreeFigure>(document().workspace().tree(), options), m_information->figure(),
                m_synergy->figure()};
    std::erase(all, nullptr);
    return all;
}

}
