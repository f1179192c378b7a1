#pragma once

#include "model/genome/Region.h"
#include "model/insight/Summary.h"

#include <QtEndian>

/// A site's context is the seven bases of the reference around it. It scales the site's neutral rates: on human chr22,
/// G and C vary nearly twice as much as A and T, which a rate for each block would take for selection on A and T.
namespace fitcanyon {

constexpr int contextReach = 3;
constexpr int contextCount = 1 << 2 * (2 * contextReach + 1);

/// Bases are packed four to a byte, after `contextReach` of padding. An unknown base passes for A.
template <class CodeAt>
std::vector<uint8_t> packBases(Position length, CodeAt codeAt)
{
    std::vector<uint8_t> packed(size_t(length) / 4 + 2 * sizeof(uint32_t));
    for (Position position = 0; position < length; ++position) {
        const size_t slot = size_t(position) + contextReach;
        packed[slot / 4] |= (codeAt(position) & 3) << 2 * (slot % 4);
    }
    return packed;
}

/// Two bits for each base, the leftmost lowest.
inline int contextAt(std::span<const uint8_t> packed, Position position)
{
    return int(qFromLittleEndian<uint32_t>(packed.data() + position / 4) >> 2 * (position % 4)) & (contextCount - 1);
}

inline int baseAt(std::span<const uint8_t> packed, Position position)
{
    return contextAt(packed, position) >> 2 * contextReach & 3;
}

/// What a context multiplies each of a block's rates by.
struct RateFactors {
    float lambda = 1;
    float t = 1;
    float rareT = 1;
    float commonT = 1;

    bool operator==(const RateFactors&) const = default;
};

inline SiteRates scaledRates(const NeutralRates& rates, const RateFactors& factors)
{
    // Beyond these a base would say nothing of its ancestor, or would hardly ever be monomorphic.
    constexpr double highestLambda = 0.7;
    constexpr double highestT = 0.9;
    const double t = rates.t * factors.t <= highestT ? rates.t : highestT / factors.t;
    return {{std::min(rates.lambda * factors.lambda, highestLambda), t * factors.t},
            t * factors.rareT,
            t * factors.commonT};
}

/// Events at neutral sites, against those that their blocks' rates expect, by context.
class ContextCounts {
public:
    enum Event { Divergent, Rare, Common, EventCount };

    void addSite(int context, const NeutralRates& rates)
    {
        m_expected[context].lambda += rates.lambda;
        m_expected[context].t += rates.t;
    }
    void addEvent(int context, Event event, double weight) { m_observed[event][context] += weight; }
    void add(const ContextCounts& other);

    /// For each context, relative to the average site. `commonShare` is the genome's β2.
    std::vector<RateFactors> factors(double commonShare) const;
    /// The variance among contexts of observed over expected, beyond chance.
    Variation scatter() const;
    /// Of the sites, in each context. Never 0.
    std::vector<float> shares() const;

private:
    /// Scaled to as many events as were observed.
    std::vector<double> expectedOf(Event event) const;
    std::vector<double> factorsOf(Event event) const;

    std::vector<NeutralRates> m_expected = std::vector<NeutralRates>(contextCount);
    std::vector<std::vector<double>> m_observed{EventCount, std::vector<double>(contextCount)};
};

}
