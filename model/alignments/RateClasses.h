#pragma once

#include "model/alignments/Contexts.h"

namespace fitcanyon {

/// Contexts with like factors, taken as one. A block's terms are then worked out once for each class, not for each
/// site.
struct RateClasses {
    static constexpr size_t most = 127;

    RateClasses() = default;
    /// `byContext` comes from roundToClasses().
    explicit RateClasses(std::span<const RateFactors> byContext);

    std::vector<RateFactors> factors;
    std::vector<uint8_t> classOfContext;
};

/// Replaces each context's factors by the mean of its class, in which contexts count by their `shares`.
void roundToClasses(std::span<RateFactors> byContext, std::span<const float> shares);

}
