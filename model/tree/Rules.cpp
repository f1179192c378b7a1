#include "model/tree/Rules.h"

#include "model/core/Text.h"
#include "model/features/GeneFeatures.h"
#include "model/features/KnownNames.h"
#include "model/features/TrackBuilders.h"

#include <QRegularExpression>

#include <set>

namespace fitcanyon {
namespace {

/// What the splits on one feature have said on the way to a node.
struct Condition {
    int feature;
    std::set<int> levels;
    std::set<int> excluded;
    std::vector<int> inOrder;
};

std::vector<Condition> conditionsOf(const Tree& tree, const QString& path, qsizetype firstStep)
{
    std::vector<Condition> conditions;
    for (qsizetype step = firstStep; step < path.size(); ++step) {
        const TreeNode& node = tree.nodes[tree.find(path.left(step))];
        auto condition = std::ranges::find(conditions, node.feature, &Condition::feature);
        if (condition == conditions.end())
            condition = conditions.insert(condition, {node.feature, {}, {}, {}});
        const auto& [taken, other] =
            path[step] == 'H' ? std::tie(node.highLevels, node.lowLevels) : std::tie(node.lowLevels, node.highLevels);
        condition->levels = {taken.begin(), taken.end()};
        condition->inOrder = taken;
        condition->excluded.insert(other.begin(), other.end());
    }
    return conditions;
}

QString either(const QStringList& names, int most)
{
    if (names.size() < 2 || names.size() > most + 1)
        return listSome(names, most);
    return names.first(names.size() - 1).join(", ") + " or " + names.back();
}

QStringList valueRanges(const FeatureLevels& feature, const std::set<int>& levels)
{
    QStringList ranges;
    for (auto first = levels.upper_bound(missingLevel); first != levels.end();) {
        int last = *first;
        while (levels.contains(last + 1))
            ++last;
        std::vector<double> cuts;
        if (*first > 1)
            cuts.push_back(feature.cuts[*first - 2]);
        if (last <= int(feature.cuts.size()))
            cuts.push_back(feature.cuts[last - 1]);
        ranges << FeatureLevels::fromCuts({}, true, cuts).levels[*first > 1];
        first = levels.upper_bound(last);
    }
    return levels.contains(missingLevel) ? ranges << feature.nameOf(missingLevel) : ranges;
}

QString levelsInWords(const FeatureLevels& feature, const Condition& condition, int mostNames)
{
    if (!feature.cuts.empty())
        return either(valueRanges(feature, condition.levels), mostNames);
    const bool negated =
        int(condition.levels.size()) > mostNames + 1 && int(condition.excluded.size()) <= mostNames + 1;
    QStringList names;
    for (const int level :
         negated ? std::vector(condition.excluded.begin(), condition.excluded.end()) : condition.inOrder) {
        const QString name = shortLevelName(feature.nameOf(level));
        const bool repeatsCodon =
            name.startsWith("codon position ") && !names.isEmpty() && names.front().startsWith("codon position ");
        names << (repeatsCodon ? name.section(' ', -1) : name);
    }
    return (negated ? "not " : "") + either(names, mostNames);
}

QString ruleOf(const FeatureLevels& feature, const Condition& condition, int mostNames)
{
    return feature.name + (feature.cuts.empty() ? ": " : " ") + levelsInWords(feature, condition, mostNames);
}

/// A set of chromatin states, by the one that covers most of it.
QString chromatinInWords(const FeatureLevels& feature, const Condition& condition)
{
    const auto state = feature.ordered || condition.inOrder.empty()
        ? std::nullopt
        : chromatinState(feature.nameOf(condition.inOrder.front()));
    if (!state)
        return {};
    return condition.levels.size() == 1
        ? "chromatin: " + state->label
        : "chromatin most often " + state->label + " (of " + countOf(double(condition.levels.size()), "state") + ")";
}

QString plainWords(const FeatureLevels& feature, const Condition& condition)
{
    const QString levels = levelsInWords(feature, condition, 3);
    if (feature.levels == cdsStates) {
        const bool isAllCoding = condition.excluded == std::set{1} && condition.levels.size() > 2;
        return isAllCoding ? "coding" : levels;
    }
    if (feature.name == spliceFeatureName && !feature.members.empty())
        return condition.levels.contains(1) ? "" : "splice site (" + levels + ")";
    if (feature.levels == presenceStates && condition.levels.size() == 1 && !condition.levels.contains(missingLevel))
        return (condition.levels.contains(2) ? "in " : "no ") + feature.name;
    const QString chromatin = feature.cuts.empty() ? chromatinInWords(feature, condition) : QString();
    return chromatin.isEmpty() ? ruleOf(feature, condition, 3) : chromatin;
}

}

QString shortLevelName(const QString& name)
{
    static const QRegularExpression number(R"(^\d+_(?=\D))");
    return QString(name).remove(number);
}

QString edgeRule(const Tree& tree, int node, int mostNames)
{
    const QString& path = tree.nodes[node].path;
    if (path.isEmpty())
        return {};
    const Condition condition = conditionsOf(tree, path, path.size() - 1).front();
    return levelsInWords(tree.features[condition.feature], condition, mostNames);
}

QString nodeRule(const Tree& tree, int node, int mostNames)
{
    QStringList rules;
    for (const Condition& condition : conditionsOf(tree, tree.nodes[node].path, 0))
        rules << ruleOf(tree.features[condition.feature], condition, mostNames);
    return rules.isEmpty() ? "all sites" : rules.join("; ");
}

QString nodeDescription(const Tree& tree, int node)
{
    QStringList parts;
    for (const Condition& condition : conditionsOf(tree, tree.nodes[node].path, 0))
        parts << plainWords(tree.features[condition.feature], condition);
    parts.removeAll(QString());
    return parts.isEmpty() ? nodeRule(tree, node) : parts.join("; ");
}

}
