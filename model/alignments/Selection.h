#pragma once

#include "model/alignments/Alignments.h"

#include <cmath>

namespace fitcanyon {

enum class NeutralBlocks {
    Weighted, ///< A block counts towards β by the share of its informative sites that are in the set.
    Touched, ///< It counts in full, as in the published program.
};

struct SelectionOptions {
    double priorSites = defaultPriorSites;
    NeutralBlocks neutralBlocks = NeutralBlocks::Weighted;
    /// Sex chromosomes and mitochondria have other rates, so they stay out unless asked for.
    bool allChromosomes = false;
};

struct WeightedRegion {
    Region region;
    double weight = 1;
};

struct SelectionResult {
    InsightFit fit;
    Parameters errors;
    std::array<double, 2> rhoInterval{0, 1}; ///< 95%, from the profile likelihood, widened by `dispersion`.
    /// How many times more variable than the model expects a set of this shape is, wherever it lies. At least 1.
    double dispersion = 1;
    /// Likelihood-ratio tests of ρ = 0, η = 0 and γ = 0, allowing for `dispersion`.
    double pSelection = NAN;
    double pAdaptation = NAN;
    double pWeakSelection = NAN;
    bool enoughSites = false;
    NeutralRates meanRates;
    double bases = 0;
    double basesLeftOut = 0; ///< On chromosomes that stay out.
};

/// Reads a set of sites, sorted and with no base twice. With `fullWeight`, column 4 is a weight out of that; where rows
/// overlap, the highest counts.
std::vector<WeightedRegion> readSiteSet(const QString& path, const Genome& genome, std::optional<double> fullWeight,
                                        ImportReport& report, const Progress& progress);

/// `set` must be sorted and have no base twice.
Summary summariseSites(const Alignments& alignments, std::span<const WeightedRegion> set, NeutralBlocks neutralBlocks,
                       const Progress& progress);

QJsonObject selectionAsJson(const SelectionResult& result);
/// A few lines for a person. With too few sites, it gives no estimate.
QString describeSelection(const SelectionResult& result);

SelectionResult testSelection(const Alignments& alignments, const Genome& genome, std::vector<WeightedRegion> set,
                              const SelectionOptions& options, const Progress& progress);

}
