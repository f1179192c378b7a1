#include "model/alignments/SequenceCorrection.h"

#include "model/core/Parallel.h"

namespace fitcanyon {
namespace {

/// Calls `monomorphic(position, tag)` and `polymorphic(site)` for a block's neutral sites.
template <class Monomorphic, class Polymorphic>
void forEachNeutralSiteOf(const Block& block, const AlignmentData& data, Monomorphic monomorphic,
                          Polymorphic polymorphic)
{
    const int chromosome = data.neutral.empty() ? 0 : data.neutral.front().chromosome;
    for (const Region& part : partsWithin(data.neutral, {chromosome, block.span.start, block.span.end})) {
        const Position end = std::min(part.end, Position(data.tags.size()));
        for (Position position = part.start; position < end; ++position) {
            if (data.tags[position] != 0)
                monomorphic(position, data.tags[position]);
        }
        for (const Polymorphism& site : polymorphismsIn(data.polymorphisms, {part.start, part.end}))
            polymorphic(site);
    }
}

/// `keyAndRates(position, block's rates)` says under what to count a site, and what to expect of it.
template <class KeyAndRates>
void countEvents(ContextCounts& into, const AlignmentData& data, const TagTable& tags,
                 std::span<const NeutralRates> rates, std::span<const RateFactors> factors, const Progress& progress,
                 KeyAndRates keyAndRates)
{
    constexpr size_t blocksPerTask = 2048;
    // A site with more certain an ancestor has diverged with a probability under λ/3000.
    constexpr double certain = 0.999;
    std::vector<ContextCounts> later(data.blocks.size() / blocksPerTask);
    parallelFor(later.size() + 1, progress, [&](size_t part) {
        ContextCounts& counts = part == 0 ? into : later[part - 1];
        for (size_t i = part * blocksPerTask; i < std::min(data.blocks.size(), (part + 1) * blocksPerTask); ++i) {
            const auto monomorphic = [&](Position position, uint8_t tag) {
                const auto [key, expected] = keyAndRates(position, rates[i]);
                counts.addSite(key, expected);
                if (tags[tag] >= certain)
                    return;
                const double lambda = scaledRates(rates[i], factors[contextAt(data.bases, position)]).lambda;
                counts.addEvent(key, ContextCounts::Divergent, divergedShare(tags[tag], lambda));
            };
            const auto polymorphic = [&](const Polymorphism& site) {
                const auto [key, expected] = keyAndRates(site.position, rates[i]);
                counts.addSite(key, {0, expected.t});
                counts.addEvent(key, site.isCommon ? ContextCounts::Common : ContextCounts::Rare, 1);
            };
            forEachNeutralSiteOf(data.blocks[i], data, monomorphic, polymorphic);
        }
    });
    for (const ContextCounts& part : later)
        into.add(part);
}

struct FactorSums {
    double sites = 0;
    double lambda = 0;
    double t = 0;
};

}

void countContexts(ContextCounts& into, const AlignmentData& data, const TagTable& tags,
                   std::span<const NeutralRates> rates, std::span<const RateFactors> factors, const Progress& progress)
{
    countEvents(into, data, tags, rates, factors, progress, [&](Position position, const NeutralRates& ofBlock) {
        return std::pair(contextAt(data.bases, position), ofBlock);
    });
}

void countRemainders(ContextCounts& into, const AlignmentData& data, const TagTable& tags,
                     std::span<const NeutralRates> rates, std::span<const RateFactors> factors,
                     const Progress& progress)
{
    countEvents(into, data, tags, rates, factors, progress, [&](Position position, const NeutralRates& ofBlock) {
        return std::pair<int, NeutralRates>(contextAt(data.bases, position + contextReach),
                                            scaledRates(ofBlock, factors[contextAt(data.bases, position)]));
    });
}

std::vector<NeutralRates> ratesBeforeFactors(const AlignmentData& data, std::span<const RateFactors> factors,
                                             const Progress& progress)
{
    std::vector<FactorSums> sums(data.blocks.size());
    parallelFor(sums.size(), progress, [&](size_t i) {
        FactorSums own;
        const auto addSite = [&](Position position, uint8_t = 0) {
            const RateFactors& factor = factors[contextAt(data.bases, position)];
            own = {own.sites + 1, own.lambda + factor.lambda, own.t + factor.t};
        };
        forEachNeutralSiteOf(data.blocks[i], data, addSite, [&](const Polymorphism& site) { addSite(site.position); });
        sums[i] = own;
    });

    // The same sites as a block's rates came from: its own, half of each neighbour's, and the genome's average ones.
    std::vector<NeutralRates> rates;
    for (size_t i = 0; i < sums.size(); ++i) {
        FactorSums window{shrinkageSites, shrinkageSites, shrinkageSites};
        for (size_t other = i - (i > 0); other < std::min(i + 2, sums.size()); ++other) {
            const bool touches = data.blocks[other].span.start <= data.blocks[i].span.end
                && data.blocks[i].span.start <= data.blocks[other].span.end;
            const double weight = other == i ? 1 : 0.5 * touches;
            window = {window.sites + weight * sums[other].sites, window.lambda + weight * sums[other].lambda,
                      window.t + weight * sums[other].t};
        }
        const NeutralRates& mean = data.blocks[i].rates;
        rates.push_back({mean.lambda * window.sites / window.lambda, mean.t * window.sites / window.t});
    }
    return rates;
}

}
