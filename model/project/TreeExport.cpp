#include "model/project/TreeExport.h"

#include "model/tree/Rules.h"

namespace fitcanyon {
namespace {

QJsonObject nodeAsJson(const Tree& tree, int index, const std::vector<int>& leaves)
{
    const TreeNode& node = tree.nodes[index];
    QJsonObject json{{"path", node.path}, {"rule", nodeRule(tree, index, 999)}, {"rho", node.fit.rho}, {"rho_se", toJson(node.rhoError)},
                     {"eta", node.fit.eta}, {"gamma", node.fit.gamma}, {"informative_sites", node.fit.sites}, {"bases", node.bases},
                     {"nll_nats", -node.fit.logLikelihood}};
    if (node.isLeaf()) {
        json["class"] = int(std::ranges::find(leaves, index) - leaves.begin()) + 1;
        return json;
    }
    const FeatureLevels& feature = tree.features[node.feature];
    json["feature"] = feature.name;
    json["bits"] = node.bits;
    json["held_out_bits"] = toJson(node.heldOutBits);
    for (const auto& [key, levels] : {std::pair("high_levels", &node.highLevels), std::pair("low_levels", &node.lowLevels)}) {
        QJsonArray names;
        for (const int level : *levels)
            names << feature.nameOf(level);
        json[key] = names;
    }
    return json;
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
        information[tree.features[row.feature].name] = QJsonObject{{"tree", row.tree}, {"marginal", row.marginal}, {"reduction", row.reduction}};
    QJsonArray synergy;
    for (const Synergy& pair : fit.information.synergy) {
        synergy << QJsonObject{{"features", QJsonArray{tree.features[pair.first].name, tree.features[pair.second].name}}, {"bits", pair.bits},
                               {"held_out_bits", pair.heldOutBits}, {"beyond_chance", pair.beyondChance}};
    }
    return {{"nodes", nodes}, {"information", information}, {"synergy", synergy}, {"min_bits", minBits}, {"prior", fit.priorSites},
            {"held_out", fit.heldOut}, {"cell_types", toJson(fit.cellTypes)}, {"left_out", toJson(fit.leftOut)}, {"chromosomes", toJson(fit.chromosomes)}};
}

}
