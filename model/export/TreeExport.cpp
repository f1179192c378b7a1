#include "model/export/TreeExport.h"

#include "model/core/OutputFile.h"
#include "model/insight/Likelihood.h"
#include "model/scores/Colors.h"
#include "model/tree/Rules.h"

#include <set>

namespace fitcanyon {
namespace {

QJsonObject nodeAsJson(const Tree& tree, int index, const std::vector<int>& leaves)
{
    const TreeNode& node = tree.nodes[index];
    QJsonObject json{{"path", node.path},
                     {"rule", nodeRule(tree, index, 999)},
                     {"rho", node.fit.rho},
                     {"rho_se", node.counts ? toJson(node.rhoError) : QJsonValue()},
                     {"rho_interval", node.counts ? toJson(std::array{node.rhoLow, node.rhoHigh}) : QJsonValue()},
                     {"counts", toJson(node.counts)},
                     {"eta_at_bound", isAtBound(node.fit.eta)},
                     {"gamma_at_bound", isAtBound(node.fit.gamma)},
                     {"eta", node.fit.eta},
                     {"gamma", node.fit.gamma},
                     {"informative_sites", node.fit.sites},
                     {"bases", node.bases},
                     {"nll_nats", -node.fit.logLikelihood}};
    if (node.isLeaf()) {
        json["class"] = int(std::ranges::find(leaves, index) - leaves.begin()) + 1;
        return json;
    }
    const FeatureLevels& feature = tree.features[node.feature];
    json["feature"] = feature.name;
    json["bits"] = node.bits;
    json["held_out_bits"] = toJson(node.heldOutBits);
    for (const auto& [key, levels] :
         {std::pair("high_levels", &node.highLevels), std::pair("low_levels", &node.lowLevels)}) {
        QJsonArray names;
        for (const int level : std::set(levels->begin(), levels->end()))
            names << feature.nameOf(level);
        json[key] = names;
    }
    return json;
}

QString treeAsGraphviz(const Workspace& workspace)
{
    const auto label = [](const QStringList& lines) {
        return '"' + lines.join('\n').replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n") + '"';
    };
    const Tree tree = workspace.tree();
    const std::vector<int> leaves = tree.leaves();
    QString text = "digraph FitCons2 {\n  rankdir=LR;\n  node [shape=box, style=\"rounded,filled\", "
                   "fontname=Helvetica];\n  edge [fontname=Helvetica];\n";
    if (workspace.project.simulated)
        text += "  label=" + label({simulatedNotice}) + ";\n";
    for (int index = 0; index < int(tree.nodes.size()); ++index) {
        const TreeNode& node = tree.nodes[index];
        const size_t rank = std::ranges::find(leaves, index) - leaves.begin();
        const QStringList lines = node.isLeaf()
            ? QStringList{"Class " + QString::number(rank + 1), nodeDescription(tree, index)}
            : QStringList{tree.features[node.feature].name, formatNumber(node.bits) + " bits"};
        const Rgb color =
            node.isLeaf() ? classColor(rank, leaves.size()) : featureColor(workspace.featureNames(), lines[0]);
        text += "  n" + node.path + " [label=" + label(lines) + ", fillcolor=\"" + hexColor(color) + "66\"];\n";
        if (index > 0)
            text += "  n" + node.path.chopped(1) + " -> n" + node.path + " [label="
                + label({edgeRule(tree, index),
                         formatBases(node.bases) + ", ρ " + QString::number(node.fit.rho, 'f', 3)})
                + "];\n";
    }
    return text + "}\n";
}

}

QJsonObject treeAsJson(const TreeFit& fit, double minBits)
{
    const Tree tree = fit.grown.cutAt(minBits);
    const std::vector<int> leaves = tree.leaves();
    QJsonArray nodes;
    for (int index = 0; index < int(tree.nodes.size()); ++index)
        nodes << nodeAsJson(tree, index, leaves);
    QJsonObject information;
    for (const InformationRow& row : fit.information.rows(fit.grown, minBits))
        information[tree.features[row.feature].name] =
            QJsonObject{{"tree", row.tree}, {"marginal", row.marginal}, {"reduction", row.reduction}};
    QJsonArray synergy;
    for (const Synergy& pair : fit.information.synergy) {
        synergy << QJsonObject{
            {"features", QJsonArray{tree.features[pair.first].name, tree.features[pair.second].name}},
            {"bits", pair.bits},
            {"held_out_bits", pair.heldOutBits},
            {"beyond_chance", pair.beyondChance}};
    }
    return {{"nodes", nodes},
            {"information", information},
            {"synergy", synergy},
            {"min_bits", minBits},
            {"prior", fit.priorSites},
            {"held_out", fit.heldOut},
            {"corrected_for_sequence", tree.correction == Correction::Sequence},
            {"cell_types", toJson(fit.cellTypes)},
            {"left_out", toJson(fit.leftOut)},
            {"chromosomes", toJson(fit.chromosomes)}};
}

void writeTree(const QString& path, const Workspace& workspace)
{
    QJsonObject json = treeAsJson(workspace.treeFit(), workspace.project.tree.minBits);
    json["simulated"] = workspace.project.simulated;
    writeFile(path,
              path.endsWith(".dot") || path.endsWith(".gv") ? treeAsGraphviz(workspace).toUtf8()
                                                            : QJsonDocument(json).toJson());
}

}
