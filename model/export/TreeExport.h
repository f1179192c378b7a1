#pragma once

#include "model/scores/Workspace.h"

namespace fitcanyon {

/// The tree at a threshold, with information and synergy, under the keys that docs/commands.md lists.
QJsonObject treeAsJson(const TreeFit& fit, double minBits);

/// As Graphviz if the path ends in .dot or .gv, and otherwise as JSON.
void writeTree(const QString& path, const Workspace& workspace);

}
