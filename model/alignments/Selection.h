#pragma once

#include "model/alignments/SiteSet.h"

#include <cmath>

namespace fitcanyon {

struct SelectionOptions {
    double priorSites = defaultPriorSites;
    NeutralBlocks neutralBlocks = NeutralBlocks::Weighted;
    /// Sex chromosomes and mitochondria have other rates, so they stay out unless asked for.
    bool allChromosomes = false;
};

struct SelectionResult {
    /// Why the data cannot tell ρ.
    enum Doubt { None, TooFewSites, UncertainRates, MoreVariableThanNeutral, Misfit };

    bool tells() const { return doubt == None; }

    InsightFit fit;
    Parameters errors;
    std::array<double, 2> rhoInterval{0, 1}; ///< 95%, from the profile likelihood, widened by `dispersion`.
    /// How many times more variable than the model expects a set of this shape is, wherever it lies. At least 1.
    double dispersion = 1;
    /// Likelihood-ratio tests of ρ = 0, η = 0 and γ = 0, allowing for `dispersion`.
    double pSelection = NAN;
    double pAdaptation = NAN;
    double pWeakSelection = NAN;
    Doubt doubt = TooFewSites;
    Correction correction = Correction::NoSequence;
    SiteCounts counts;
    NeutralRates meanRates;
    double bases = 0; ///< On the chromosomes that count.
    std::vector<AlignmentQuality::Count> leftOut; ///< Every base that is no informative site, by reason.
    std::vector<Term> terms;
};

SelectionResult testSelection(const Alignments& alignments, const Genome& genome, std::vector<WeightedRegion> set,
                              const SelectionOptions& options, const Progress& progress);

/// The p-value of a test that two sets have the same ρ, each with its own η and γ. NaN unless both tell. It takes the
/// sets for independent, and so is cautious where they overlap.
double testDifference(const SelectionResult& first, const SelectionResult& second);

}
