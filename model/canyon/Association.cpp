#include "model/canyon/Association.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fitcanyon {
namespace {

/// One bit for each base at which both annotations are known, in whole words.
struct HighBases {
    std::vector<uint64_t> words;
    double count = 0;
    float mean = 0;

    HighBases(std::span<const float> values, std::span<const uint32_t> known) : words(known.size() / 64)
    {
        double sum = 0;
        for (const uint32_t index : known)
            sum += values[index];
        mean = float(sum / double(known.size()));
        for (size_t i = 0; i < words.size(); ++i) {
            uint64_t word = 0;
            for (size_t bit = 0; bit < 64; ++bit)
                word |= uint64_t(values[known[64 * i + bit]] > mean) << bit;
            words[i] = word;
            count += std::popcount(word);
        }
    }
};

/// The correlation of the two annotations' changes from one base to another nearby. Whatever is the same at both bases
/// cancels, such as a chromosome's density of peaks or a block that cannot be mapped.
double localCorrelation(std::span<const float> first, float firstMean, std::span<const float> second, float secondMean,
                        const NearbyPairs& nearby)
{
    int products = 0;
    int firstChanges = 0;
    int secondChanges = 0;
    for (const auto& [here, there] : nearby) {
        if (std::isnan(first[here] + first[there] + second[here] + second[there]))
            continue;
        const int a = int(first[here] > firstMean) - int(first[there] > firstMean);
        const int b = int(second[here] > secondMean) - int(second[there] > secondMean);
        products += a * b;
        firstChanges += a * a;
        secondChanges += b * b;
    }
    return products / std::sqrt(std::max(double(firstChanges) * secondChanges, 1.0));
}

/// Shared elements correlate about as well locally as overall. Broad domains do so less, but then they still correlate
/// clearly at their edges, or overall more than a shared density could make them.
bool sharesOnlyDensity(double overall, double local)
{
    constexpr double faintLocally = 0.05;
    constexpr double clearLocally = 0.1;
    constexpr double beyondDensity = 0.5;
    const double strength = std::abs(overall);
    return strength < beyondDensity
        && (overall > 0 ? local : -local) < std::clamp(strength / 2, faintLocally, clearLocally);
}

}

NearbyPairs nearbyPairs(std::span<const int64_t> places)
{
    NearbyPairs all;
    NearbyPairs close;
    for (uint32_t here = 0, there = 0; here < places.size(); ++here) {
        while (there < places.size() && places[there] < places[here] + nearbyDistance)
            ++there;
        if (there == places.size())
            break;
        all.emplace_back(here, there);
        if (places[there] - places[here] < 2 * int64_t(nearbyDistance))
            close.emplace_back(here, there);
    }
    return close.size() > all.size() / 4 ? close : all;
}

Association associationBeyondChance(std::span<const float> first, std::span<const float> second,
                                    const NearbyPairs& nearby)
{
    constexpr size_t fewestWords = 8;
    constexpr size_t shifts = 100;
    std::vector<uint32_t> known;
    known.reserve(first.size());
    for (uint32_t i = 0; i < first.size(); ++i) {
        if (!std::isnan(first[i] + second[i]))
            known.push_back(i);
    }
    if (known.size() < 64 * fewestWords)
        return {NAN};
    const HighBases a(first, known);
    const HighBases b(second, known);
    const size_t words = a.words.size();
    const auto bases = double(64 * words);
    const auto excessAt = [&](size_t shift) {
        int both = 0;
        for (size_t i = 0; i < words; ++i)
            both += std::popcount(a.words[i] & b.words[i + shift - (i + shift < words ? 0 : words)]);
        return both - a.count * b.count / bases;
    };

    // The smallest shifts leave long peaks on top of themselves.
    const size_t margin = words / fewestWords;
    const double observed = excessAt(0);
    double squares = 0;
    for (size_t i = 0; i < shifts; ++i) {
        const double excess = excessAt(margin + i * (words - 2 * margin) / (shifts - 1));
        if (observed > 0 ? excess >= observed : excess <= observed)
            return {};
        squares += excess * excess;
    }
    const double overall = observed / std::sqrt(a.count * (1 - a.count / bases) * b.count * (1 - b.count / bases));
    return {observed / std::sqrt(std::max(squares / shifts, 1.0)),
            nearby.empty() || !sharesOnlyDensity(overall, localCorrelation(first, a.mean, second, b.mean, nearby))};
}

}
