#pragma once

#include "model/tree/Tree.h"
#include "views/figures/Figure.h"

#include <QSet>

namespace fitcanyon {

/// The decision tree, from left to right; or, where that would be too wide to read, as an indented outline.
class TreeFigure : public Figure {
public:
    enum class Layout { Automatic, Branching, Outline };

    struct Options {
        QStringList allFeatures; ///< Gives features their colours.
        Layout layout = Layout::Automatic;
        QSet<QString> collapsed = {};
        std::map<QString, QString> notes = {};
        bool showHeldOut = false;
        Link highlight = {};
    };

    TreeFigure(Tree tree, Options options);

    QString title() const override { return "Decision tree"; }
    double minimumWidth() const override;
    double heightFor(double width, const Progress& progress) const override;
    void paint(QPainter& painter, const QSizeF& size, const Theme& theme, const Progress& progress) const override;
    Table table(const Progress& progress) const override;

    /// Where everything goes, before any scaling.
    struct Arrangement {
        struct Item {
            int node;
            QRectF box; ///< The node itself.
            QRectF edgeLabel;
            QRectF description; ///< Beside a leaf or a collapsed node.
            QPolygonF edge;
            QStringList descriptionLines;
        };

        bool isOutline = false;
        double room = 0; ///< The width that descriptions wrap to fit.
        std::vector<Item> items;
        QSizeF size;

        const Item* itemAt(const QPointF& point) const;
    };

    /// `smallestScale` is how far the branching layout may shrink before the outline takes its place.
    Arrangement arrange(double width, double smallestScale) const;
    void paint(QPainter& painter, const Arrangement& arrangement, const QRectF& visible, const Theme& theme) const;
    const Tree& tree() const { return m_tree; }
    QString describe(int node) const;

private:
    bool endsHere(int node) const
    {
        return m_tree.nodes[node].isLeaf() || m_options.collapsed.contains(m_tree.nodes[node].path);
    }
    QStringList boxLines(int node, bool oneLine) const;
    QStringList edgeLines(int node, bool oneLine) const;
    Arrangement::Item itemFor(int node, double left, bool isOutline, double width) const;
    double placeBranching(Arrangement& into, int node, double left, double& top) const;
    void placeOutline(Arrangement& into, int node, double left, double& top) const;
    void paintItem(QPainter& painter, const Arrangement::Item& item, bool isOutline, const Theme& theme) const;
    bool isOnLitPath(int node) const;

    Tree m_tree;
    Options m_options;
    std::vector<int> m_leaves;
};

}
