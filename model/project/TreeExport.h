#pragma once

#include "model/project/Project.h"

namespace fitcanyon {

/// The tree at a threshold, with information and synergy, under the keys that docs/commands.md lists.
QJsonObject treeAsJson(const TreeFit& fit, double minBits);

}
