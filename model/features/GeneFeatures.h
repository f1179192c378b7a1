#pragma once

#include "model/features/Feature.h"
#include "model/genome/Genes.h"

/// The two features that a gene model gives.
namespace fitcanyon {

inline const QString cdsFeatureName = "CDS";
inline const QString spliceFeatureName = "Splice";

/// From the least constrained to the most; a base takes the highest over its isoforms.
inline const QStringList cdsStates{"non-coding", "codon position 3", "codon position 1", "codon position 2",
                                   "start codon"};

/// "none", then each offset from a donor and an acceptor from the farthest to the nearest, then the exon's edge.
const QStringList& spliceStates();
/// None, distal, proximal and core, by distance alone.
FeatureLevels defaultSpliceLevels();

/// Both give a base once for each different state that isoforms have there. The highest counts.
using BaseVisitor = std::function<void(int chromosome, Position position, int state)>;
void forEachCodingBase(const Genes& genes, const Progress& progress, const BaseVisitor& visit);
void forEachSpliceBase(const Genes& genes, const Progress& progress, const BaseVisitor& visit);

}
