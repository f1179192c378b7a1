#include "model/tree/Tree.h"

#include "model/core/Limits.h"
#include "model/core/Text.h"

#include <map>

namespace fitcanyon {
namespace {

int copyDownTo(const Tree& from, int index, double minBits, Tree& to)
{
    const int copy = int(to.nodes.size());
    TreeNode node = from.nodes[index];
    to.nodes.emplace_back();
    if (!node.isLeaf() && (node.bits >= minBits || node.chosenByUser)) {
        node.high = copyDownTo(from, node.high, minBits, to);
        node.low = copyDownTo(from, node.low, minBits, to);
    } else {
        node = node.asLeaf();
    }
    to.nodes[copy] = std::move(node);
    return copy;
}

}

QString TreeNode::describeRho() const
{
    if (std::isnan(rhoLow))
        return "ρ " + formatNumber(fit.rho);
    return QString("ρ %1 (95% interval %2 to %3)")
        .arg(fit.rho, 0, 'f', 3)
        .arg(rhoLow, 0, 'f', 3)
        .arg(rhoHigh, 0, 'f', 3);
}

Tree Tree::cutAt(double minBits) const
{
    Tree cut{features, {}, correction};
    copyDownTo(*this, 0, minBits, cut);
    return cut;
}

bool Tree::goesHigh(const TreeNode& node, Level level) const
{
    if (std::ranges::count(node.highLevels, level) > 0)
        return true;
    return std::ranges::count(node.lowLevels, level) == 0 && nodes[node.high].fit.sites > nodes[node.low].fit.sites;
}

std::array<Level, 256> Tree::equivalentLevels(int feature) const
{
    std::array<Level, 256> lowest{};
    std::map<std::vector<bool>, Level> byWays;
    for (int level = 0; level < unassayedLevel; ++level) {
        std::vector<bool> ways;
        for (const TreeNode& node : nodes) {
            if (node.feature == feature)
                ways.push_back(goesHigh(node, Level(level)));
        }
        lowest[level] = byWays.try_emplace(ways, level).first->second;
    }
    lowest[unassayedLevel] = unassayedLevel;
    return lowest;
}

int Tree::nodeOf(std::span<const Level> fingerprint) const
{
    int index = 0;
    for (const TreeNode* node = nodes.data(); !node->isLeaf() && fingerprint[node->feature] != unassayedLevel;
         node = &nodes[index])
        index = goesHigh(*node, fingerprint[node->feature]) ? node->high : node->low;
    return index;
}

int Tree::find(const QString& path) const
{
    int index = 0;
    for (qsizetype step = 0; step < path.size() && index >= 0; ++step)
        index = path[step] == 'H' ? nodes[index].high : nodes[index].low;
    return index;
}

std::vector<int> Tree::leaves() const
{
    std::vector<int> indices;
    for (int index = 0; index < int(nodes.size()); ++index) {
        if (nodes[index].isLeaf())
            indices.push_back(index);
    }
    std::ranges::stable_sort(indices, std::greater(), [&](int index) { return nodes[index].fit.rho; });
    return indices;
}

double Tree::totalBits() const
{
    double total = 0;
    for (const TreeNode& node : nodes)
        total += node.bits;
    return total;
}

void Tree::validate() const
{
    bool valid = !nodes.empty() && nodes[0].path.isEmpty();
    for (const FeatureLevels& feature : features) {
        valid &= feature.levels.size() <= limits::levels
            && (feature.members.empty() || qsizetype(feature.members.size()) == feature.levels.size())
            && (feature.cuts.empty() || qsizetype(feature.cuts.size()) + 1 == feature.levels.size());
    }
    for (const TreeNode& node : nodes) {
        const auto isChild = [&](int child, char step) {
            return child > 0 && child < int(nodes.size()) && nodes[child].path == node.path + step;
        };
        valid &= node.isLeaf()
            ? node.high < 0 && node.low < 0
            : node.feature < int(features.size()) && isChild(node.high, 'H') && isChild(node.low, 'L');
        valid &= node.fit.rho >= 0 && node.fit.rho <= 1;
        for (const Candidate& candidate : node.candidates)
            valid &= candidate.feature >= 0 && candidate.feature < int(features.size());
    }
    if (!valid)
        throw Error("the fitted tree is damaged");
}

}
