#pragma once

#include "model/tree/Tree.h"

/// A tree's rules in words.
namespace fitcanyon {

/// "3_PromD1" as "PromD1".
QString shortLevelName(const QString& name);

/// The levels that lead from a node's parent to it, without the feature's name: "present", "≥ 2.5", "not Quies, Het".
QString edgeRule(const Tree& tree, int node, int mostNames = 4);

/// All rules on the way to a node, one for each feature: "CDS: codon position 1 or 2; DNase ≥ 2.5".
QString nodeRule(const Tree& tree, int node, int mostNames = 4);

/// The same as a biologist would say it, where the features are known ones: "coding, in transcribed chromatin".
QString nodeDescription(const Tree& tree, int node);

}
