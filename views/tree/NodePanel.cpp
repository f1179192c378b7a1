#include "views/tree/NodePanel.h"

#include "model/core/Text.h"
#include "views/common/Widgets.h"
#include "views/tree/TreeFigure.h"

#include <QComboBox>

namespace fitcanyon {

NodePanel::NodePanel(Document* document)
    : DocumentView(document),
      m_text(plainLabel()),
      m_splits(new QComboBox),
      m_showBases(actionButton("Show its bases", this, [document] {
          document->setLink({.nodePath = document->link().nodePath});
          emit document->nodeBasesRequested();
      }))
{
    m_text->setToolTip(plainTooltip(QStringList{explain("ρ"), explain("η"), explain("γ"), explain("bits")}.join('\n')));
    m_text->setFixedHeight(6 * fontMetrics().lineSpacing());
    m_splits->setObjectName("splits");
    m_splits->setAccessibleName("Split here on");
    m_splits->setToolTip("Split this node on another feature, and see the new tree beside this one.");
    m_showBases->setObjectName("showBases");
    connect(m_splits, &QComboBox::activated, this, [this] { chooseSplit(m_splits->currentData().toString()); });
    setLayout(rowOf({m_text, columnOf({m_splits, m_showBases})}, 0));
    refreshOn(&Document::treeChanged, &Document::linkChanged, &Document::changed);
}

void NodePanel::refresh()
{
    const auto& path = document().link().nodePath;
    const Tree tree = project().treeFit ? document().workspace().tree() : Tree();
    const int index = path && project().treeFit ? tree.find(*path) : -1;
    m_showBases->setEnabled(index >= 0 && document().data());
    m_splits->setEnabled(index >= 0 && !project().treeFit->digest.isEmpty() && document().data());
    m_splits->clear();
    m_splits->addItem("Split: the best feature");
    if (index < 0)
        return m_text->setText(project().treeFit ? "Click a node for its figures. Drag to pan, turn the wheel to zoom, "
                                                   "and double-click a node to collapse it."
                                                 : "");
    m_text->setText(TreeFigure(tree, {}).describe(index));
    for (const Candidate& candidate : tree.nodes[index].candidates) {
        const QString& name = tree.features[candidate.feature].name;
        m_splits->addItem("Split: " + name + ", " + formatNumber(candidate.bits) + " bits", name);
        if (tree.nodes[index].chosenByUser && tree.nodes[index].feature == candidate.feature)
            m_splits->setCurrentIndex(m_splits->count() - 1);
    }
}

void NodePanel::chooseSplit(const QString& feature)
{
    document().steer(
        "Choose a split", [feature, path = document().link().nodePath.value_or(QString())](TreeSettings& settings) {
            // Choices further down were made for nodes that are about to change.
            std::erase_if(settings.chosenSplits, [&](const ChosenSplit& split) { return split.path.startsWith(path); });
            if (!feature.isEmpty())
                settings.chosenSplits.push_back({path, feature});
        });
}

}
