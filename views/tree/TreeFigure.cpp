#include "views/tree/TreeFigure.h"

#include "model/alignments/SelectionText.h"
#include "model/core/Text.h"
#include "model/tree/Rules.h"
#include "views/common/Widgets.h"

namespace fitcanyon {
namespace {

constexpr double treeLineHeight = 14;
constexpr double treeMargin = 10;
constexpr double outlineIndent = 20;
constexpr double smallestPrintedScale = 0.8;

QFont treeFont(bool bold = false)
{
    return figureFont(bold, 11);
}

QSizeF sizeOfLines(const QStringList& lines, bool boldFirst = false)
{
    double widest = 0;
    for (qsizetype i = 0; i < lines.size(); ++i)
        widest = std::max(widest, textWidth(lines[i], treeFont(boldFirst && i == 0)));
    return {widest, treeLineHeight * double(lines.size())};
}

void centreOn(TreeFigure::Arrangement::Item& item, double y)
{
    for (QRectF* part : {&item.box, &item.edgeLabel, &item.description})
        part->moveTop(y - part->height() / 2);
}

}

const TreeFigure::Arrangement::Item* TreeFigure::Arrangement::itemAt(const QPointF& point) const
{
    const auto item = std::ranges::find_if(items, [&](const Item& one) {
        return one.box.adjusted(-3, -3, 3, 3).contains(point) || one.edgeLabel.contains(point)
            || one.description.contains(point);
    });
    return item == items.end() ? nullptr : &*item;
}

TreeFigure::TreeFigure(Tree tree, Options options)
    : m_tree(std::move(tree)), m_options(std::move(options)), m_leaves(m_tree.leaves())
{
}

QStringList TreeFigure::boxLines(int index, bool oneLine) const
{
    const TreeNode& node = m_tree.nodes[index];
    if (node.isLeaf())
        return {QString::number(std::ranges::find(m_leaves, index) - m_leaves.begin() + 1)};
    QStringList lines{elided(m_tree.features[node.feature].name, 130, treeFont(true)),
                      formatNumber(node.bits) + " bits"};
    if (m_options.showHeldOut)
        lines << formatNumber(node.heldOutBits) + " held out";
    if (const auto note = m_options.notes.find(node.path); note != m_options.notes.end())
        lines << note->second;
    if (node.chosenByUser)
        lines << "your choice";
    return oneLine ? QStringList{lines.join(", ")} : lines;
}

QStringList TreeFigure::edgeLines(int index, bool oneLine) const
{
    const TreeNode& node = m_tree.nodes[index];
    const QString figures =
        formatBases(node.bases) + ", ρ " + QString::number(node.fit.rho, 'f', node.fit.rho < 0.1 ? 3 : 2);
    const QString rule = index == 0 ? "all sites" : edgeRule(m_tree, index, 3);
    // As many lines below the edge as above it, so that the label is centred on it.
    const QStringList above = wrapped(rule, 105, treeFont());
    return oneLine ? QStringList{elided(rule, 260, treeFont()), figures}
                   : above + QStringList{figures} + QStringList(above.size() - 1);
}

TreeFigure::Arrangement::Item TreeFigure::itemFor(int index, double left, bool isOutline, double width) const
{
    Arrangement::Item item{index};
    const QStringList edge = edgeLines(index, isOutline);
    item.edgeLabel = {QPointF(left, 0), isOutline ? sizeOfLines({edge.join("   ")}) : sizeOfLines(edge) + QSizeF(0, 8)};
    const QSizeF text = sizeOfLines(boxLines(index, isOutline), true);
    item.box = {item.edgeLabel.right() + 7, 0, std::max(text.width() + 12, 22.0), text.height() + 7};
    if (endsHere(index)) {
        const auto hidden = std::ranges::count_if(
            m_leaves, [&](int leaf) { return m_tree.nodes[leaf].path.startsWith(m_tree.nodes[index].path); });
        const QString words =
            m_tree.nodes[index].isLeaf() ? nodeDescription(m_tree, index) : "+ " + countOf(double(hidden), "class");
        item.descriptionLines = wrapped(words,
                                        isOutline ? std::max(width - item.box.right() - 6 - treeMargin, 170.0)
                                                  : std::clamp(width - item.box.right() - 6 - treeMargin, 135.0, 260.0),
                                        treeFont());
        item.description = {QPointF(item.box.right() + 6, 0), sizeOfLines(item.descriptionLines)};
    }
    return item;
}

double TreeFigure::placeBranching(Arrangement& into, int index, double left, double& top) const
{
    const size_t place = into.items.size();
    const Arrangement::Item sized = into.items.emplace_back(itemFor(index, left, false, into.room));
    const double height = std::max({sized.box.height(), sized.edgeLabel.height(), sized.description.height()}) + 8;
    const double start = top;
    double y = top + height / 2;
    if (!endsHere(index)) {
        std::array<size_t, 2> children{};
        y = 0;
        for (const int side : {0, 1}) {
            children[side] = into.items.size();
            y += placeBranching(into, side == 0 ? m_tree.nodes[index].high : m_tree.nodes[index].low,
                                sized.box.right() + 4, top)
                / 2;
        }
        y = std::max(y, start + height / 2);
        for (const size_t child : children) {
            const QPointF end(into.items[child].box.left(), into.items[child].box.center().y());
            into.items[child].edge = QPolygonF({{sized.box.center().x(), y}, {sized.box.center().x(), end.y()}, end});
        }
    }
    top = std::max(top, y + height / 2);
    centreOn(into.items[place], y);
    if (index == 0)
        into.items[place].edge = QList{QPointF(left, y), QPointF(sized.box.left(), y)};
    return y;
}

void TreeFigure::placeOutline(Arrangement& into, int index, double left, double& top) const
{
    Arrangement::Item& item = into.items.emplace_back(itemFor(index, left, true, into.room));
    const double height = std::max(item.box.height(), item.description.height()) + 4;
    centreOn(item, top + height / 2);
    const QPointF start(left + 7, item.edgeLabel.bottom() + 3);
    top += height;
    for (int side = 0; side < 2 && !endsHere(index); ++side) {
        const size_t child = into.items.size();
        placeOutline(into, side == 0 ? m_tree.nodes[index].high : m_tree.nodes[index].low, left + outlineIndent, top);
        const double y = into.items[child].box.center().y();
        into.items[child].edge = QPolygonF({start, {start.x(), y}, {left + outlineIndent - 3, y}});
    }
}

TreeFigure::Arrangement TreeFigure::arrange(double width, double smallestScale) const
{
    Arrangement result;
    for (const bool isOutline : {false, true}) {
        if (!isOutline && m_options.layout == Layout::Outline)
            continue;
        result = {isOutline, width};
        double top = treeMargin;
        isOutline ? placeOutline(result, 0, treeMargin, top) : void(placeBranching(result, 0, treeMargin, top));
        result.size = {0, top + treeMargin};
        for (const Arrangement::Item& item : result.items)
            result.size.rwidth() =
                std::max(result.size.width(), std::max(item.box.right(), item.description.right()) + treeMargin);
        if (m_options.layout == Layout::Branching || result.size.width() * smallestScale <= width)
            break;
    }
    return result;
}

bool TreeFigure::isOnLitPath(int node) const
{
    return m_options.highlight.nodePath && m_options.highlight.nodePath->startsWith(m_tree.nodes[node].path);
}

void TreeFigure::paintItem(QPainter& painter, const Arrangement::Item& item, bool isOutline, const Theme& theme) const
{
    const TreeNode& node = m_tree.nodes[item.node];
    const QStringList& litFeatures = m_options.highlight.features;
    const bool usesLitFeature = !node.isLeaf() && litFeatures.contains(m_tree.features[node.feature].name);
    QColor fill = node.isLeaf() ? classColor(std::ranges::find(m_leaves, item.node) - m_leaves.begin(), m_leaves.size())
                                : featureColor(m_options.allFeatures, m_tree.features[node.feature].name);
    if (!litFeatures.isEmpty() && !usesLitFeature)
        fill = theme.faded(fill, 0.25);
    painter.setBrush(fill);
    painter.setPen(usesLitFeature || isOnLitPath(item.node) ? QPen(theme.highlight, 3) : QPen(Qt::NoPen));
    const double radius = node.isLeaf() ? item.box.height() / 2 : 5;
    painter.drawRoundedRect(item.box, radius, radius);

    const auto paintLines = [&](const QStringList& lines, QRectF box, int alignment, const QColor& color,
                                bool boldFirst) {
        box.setHeight(treeLineHeight);
        for (qsizetype i = 0; i < lines.size(); ++i)
            paintText(painter, box.translated(0, treeLineHeight * double(i)), alignment, lines[i], color,
                      treeFont(boldFirst && i == 0));
    };
    paintLines(boxLines(item.node, isOutline), item.box.translated(0, 3.5), Qt::AlignHCenter, textOn(fill), true);
    paintLines(item.descriptionLines, item.description, Qt::AlignLeft, theme.text, false);
    const QStringList edge = edgeLines(item.node, isOutline);
    const qsizetype half = edge.size() / 2;
    paintLines(edge.first(half), item.edgeLabel, Qt::AlignLeft, theme.text, false);
    paintLines({edge[half]}, isOutline ? item.edgeLabel : item.edgeLabel.translated(0, item.edgeLabel.height() / 2 + 4),
               isOutline ? Qt::AlignRight : Qt::AlignLeft, theme.faint, false);
}

void TreeFigure::paint(QPainter& painter, const Arrangement& arrangement, const QRectF& visible,
                       const Theme& theme) const
{
    painter.setBrush(Qt::NoBrush);
    for (const bool lit : {false, true}) {
        for (const Arrangement::Item& item : arrangement.items) {
            // From a hair for a kilobase to 6 units for the root.
            const double share = std::log(std::max(m_tree.nodes[item.node].bases, 1e3) / 1e3)
                / std::log(std::max(m_tree.nodes[0].bases, 2e3) / 1e3);
            painter.setPen(QPen(lit ? theme.highlight : theme.faded(theme.faint, 0.5),
                                0.6 + (arrangement.isOutline ? 4 : 5.4) * share, Qt::SolidLine, Qt::FlatCap,
                                Qt::RoundJoin));
            if (isOnLitPath(item.node) == lit)
                painter.drawPolyline(item.edge);
        }
    }
    for (const Arrangement::Item& item : arrangement.items) {
        if (visible.intersects(item.box | item.edgeLabel | item.description))
            paintItem(painter, item, arrangement.isOutline, theme);
    }
}

double TreeFigure::minimumWidth() const
{
    return std::min(arrange(1e6, 1).size.width(), arrange(0, 1).size.width());
}

double TreeFigure::heightFor(double width, const Progress&) const
{
    const QSizeF size = arrange(width, smallestPrintedScale).size;
    return (size.height() + 18) * std::min(1.0, width / size.width());
}

void TreeFigure::paint(QPainter& painter, const QSizeF& size, const Theme& theme, const Progress&) const
{
    const Arrangement arrangement = arrange(size.width(), smallestPrintedScale);
    const double scale = std::min(1.0, size.width() / arrangement.size.width());
    painter.scale(scale, scale);
    paint(painter, arrangement, {QPointF(), arrangement.size}, theme);
    paintText(painter, {treeMargin, arrangement.size.height() - 4, 0, 18}, Qt::AlignLeft,
              QString("ρ: share of bases under selection%1. Numbers: classes. Line width: log size.")
                  .arg(m_tree.caveat().isEmpty() ? "" : ", uncorrected for sequence"),
              theme.faint, figureFont(false, 10));
}

QString TreeFigure::describe(int index) const
{
    const TreeNode& node = m_tree.nodes[index];
    QString text = (node.isLeaf() ? "Class " + boxLines(index, true)[0] + ". " : QString())
        + nodeRule(m_tree, index, 12) + '\n' + node.describeRho() + ", " + describeRatios(node.fit) + "; "
        + formatBases(node.bases) + " with " + countOf(node.fit.sites, "informative site");
    if (!node.isLeaf())
        text += "\nSplit on " + m_tree.features[node.feature].name + ": " + formatNumber(node.bits) + " bits, "
            + formatNumber(node.heldOutBits) + " held out";
    if (node.counts)
        text += '\n' + describeCounts(*node.counts);
    return text;
}

Table TreeFigure::table(const Progress&) const
{
    Table table{{"Path", "Rule", "Bases", "Informative sites", "ρ", "ρ from", "ρ to", "η", "γ", "Split on", "Bits",
                 "Held out (bits)"},
                {}};
    for (int index = 0; index < int(m_tree.nodes.size()); ++index) {
        const TreeNode& node = m_tree.nodes[index];
        table.rows.push_back({node.path, nodeRule(m_tree, index, 999), node.bases, node.fit.sites, node.fit.rho,
                              node.rhoLow, node.rhoHigh, node.fit.eta, node.fit.gamma,
                              node.isLeaf() ? QString() : m_tree.features[node.feature].name,
                              node.isLeaf() ? notANumber : node.bits, node.heldOutBits});
    }
    return table;
}

}
