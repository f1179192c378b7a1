#pragma once

#include "model/core/IdMap.h"

#include <cmath>
#include <numbers>

namespace fitcanyon {

/// A seeded generator that, unlike <random>'s distributions, gives the same numbers with every standard library.
class Random {
public:
    explicit Random(uint64_t seed, uint64_t stream = 0) : m_state(mixBits(mixBits(seed) + stream)) {}

    uint64_t bits() { return mixBits(m_state += 0x9e3779b97f4a7c15); }
    double uniform() { return double(bits() >> 11) * 0x1p-53; }
    bool chance(double probability) { return uniform() < probability; }
    int below(int count) { return int(uniform() * count); }
    int between(int low, int high) { return low + below(high - low + 1); }
    double exponential(double mean) { return -mean * std::log1p(-uniform()); }

    double normal(double mean = 0, double deviation = 1)
    {
        const double radius = std::sqrt(exponential(2));
        return mean + deviation * radius * std::cos(2 * std::numbers::pi * uniform());
    }

    template <class Container>
    void shuffle(Container& items)
    {
        for (int i = int(items.size()) - 1; i > 0; --i)
            std::swap(items[i], items[below(i + 1)]);
    }

private:
    uint64_t m_state;
};

}
