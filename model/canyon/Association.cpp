#include "model/canyon/Association.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace fitcanyon {
namespace {

struct HighBases {
    std::vector<uint64_t> words;
    double count = 0;
};

/// One bit for each base at which `other` is known too, in whole words.
HighBases highBases(std::span<const float> values, std::span<const float> other)
{
    std::vector<float> known;
    known.reserve(values.size());
    for (size_t i = 0; i < values.size(); ++i) {
        if (!std::isnan(values[i]) && !std::isnan(other[i]))
            known.push_back(values[i]);
    }
    const double mean = std::accumulate(known.begin(), known.end(), 0.0) / double(known.size());
    HighBases high{std::vector<uint64_t>(known.size() / 64)};
    for (size_t i = 0; i < 64 * high.words.size(); ++i)
        high.words[i / 64] |= uint64_t(known[i] > mean) << (i % 64);
    for (const uint64_t word : high.words)
        high.count += std::popcount(word);
    return high;
}

}

double associationBeyondChance(std::span<const float> first, std::span<const float> second)
{
    constexpr size_t fewestWords = 8;
    constexpr size_t shifts = 100;
    const HighBases a = highBases(first, second);
    const HighBases b = highBases(second, first);
    const size_t words = a.words.size();
    if (words < fewestWords)
        return 0;
    const auto excessAt = [&](size_t shift) {
        int both = 0;
        for (size_t i = 0; i < words; ++i)
            both += std::popcount(a.words[i] & b.words[i + shift - (i + shift < words ? 0 : words)]);
        return both - a.count * b.count / double(64 * words);
    };

    // The smallest shifts leave long peaks on top of themselves.
    const size_t margin = words / fewestWords;
    const double observed = excessAt(0);
    double squares = 0;
    for (size_t i = 0; i < shifts; ++i) {
        const double excess = excessAt(margin + i * (words - 2 * margin) / (shifts - 1));
        if (observed > 0 ? excess >= observed : excess <= observed)
            return 0;
        squares += excess * excess;
    }
    return observed / std::sqrt(std::max(squares / shifts, 1.0));
}

}
