#include "model/alignments/BlockTerms.h"

#include "model/core/Vectorised.h"

namespace fitcanyon {

void countTags(std::span<const uint8_t> bases, Span span, double weight, std::array<double, 256>& weights)
{
    const size_t first = std::min<size_t>(span.start, bases.size());
    bases = bases.subspan(first, std::min<size_t>(span.end, bases.size()) - first);
    constexpr size_t ways = 4;
    if (bases.size() >= 400) {
        // Neighbouring bases mostly share a tag; separate counters keep them from waiting on each other.
        std::array<std::array<int32_t, 256>, ways> counters{};
        for (; bases.size() >= ways; bases = bases.subspan(ways)) {
            for (size_t i = 0; i < ways; ++i)
                ++counters[i][bases[i]];
        }
        for (int tag = 0; tag < 256; ++tag)
            weights[tag] += weight * (counters[0][tag] + counters[1][tag] + counters[2][tag] + counters[3][tag]);
    }
    for (const uint8_t tag : bases)
        weights[tag] += weight;
}

BlockTerms::BlockTerms(const SiteTables& tables, const AlignedChromosome& aligned, const Block& block)
    : m_tables(tables),
      m_aligned(aligned),
      m_tags(tables.tags),
      m_rates(block.rates),
      m_logUnchanged(std::log((1 - m_rates.lambda) * (1 - m_rates.t)))
{
    block.addSitesTo(m_anySite, 1);
    m_byPower[0].addCommonSites(1, 0, m_rates);
    for (const double diverged : {-1, 1}) {
        Totals at;
        at.addCommonSites(1, diverged, m_rates);
        m_byPower[1].add(at, diverged / 2);
        m_byPower[2].add(at, 0.5);
    }
    m_byPower[2].add(m_byPower[0], -1);
}

void BlockTerms::addTags(Summary& summary, const std::array<double, 256>& weights) const
{
    std::array<uint8_t, 256> present{};
    size_t count = 0;
    for (int tag = 1; tag < 256; ++tag) {
        present[count] = uint8_t(tag);
        count += weights[tag] != 0;
    }
    CommonSites common;
    double rare = 0;
    for (const uint8_t tag : std::span(present).first(count)) {
        if (const CommonSites one = ofTag(tag); one.sites > 0) {
            common.add(one, weights[tag]);
        } else {
            summary.add(BinnedSite::monomorphic(m_tags[tag], m_rates), weights[tag]);
            rare += weights[tag];
        }
    }
    addTo(summary.totals, common, rare);
}

void BlockTerms::read(Span window, CommonSites* prefix, RareSites& rareSites) const
{
    vectorised([&] {
        const Position tagged = std::clamp(Position(m_aligned.tags.size()), window.start, window.end);
        // A block has few of the 255 tags, so each is worked out when first met.
        std::array<CommonSites, 256> known{};
        std::array<bool, 256> isPlain{true};
        known[0].bases = 1;
        CommonSites sum;
        CommonSites* next = prefix;
        const uint8_t* tags = m_aligned.tags.data();
        for (Position position = window.start; position < window.end; ++position) {
            const uint8_t tag = position < tagged ? tags[position] : 0;
            if (!isPlain[tag]) [[unlikely]] {
                known[tag] = ofTag(tag);
                isPlain[tag] = known[tag].sites > 0;
                if (!isPlain[tag])
                    rareSites.emplace_back(position, BinnedSite::monomorphic(m_tags[tag], m_rates));
            }
            sum.add(known[tag], 1);
            *++next = sum;
        }
    });
    for (const Polymorphism& site : polymorphismsIn(m_aligned.polymorphisms, window))
        rareSites.emplace_back(site.position, m_tables.binned(site, m_rates));
    std::ranges::sort(rareSites, {}, &RareSites::value_type::first);
}

void BlockTerms::addSpans(Summary& summary, std::span<const WeightedSpan> spans) const
{
    std::array<double, 256> tagWeights{};
    double polymorphic = 0;
    for (const auto& [span, weight] : spans) {
        countTags(m_aligned.tags, span, weight, tagWeights);
        for (const Polymorphism& site : polymorphismsIn(m_aligned.polymorphisms, span)) {
            summary.add(m_tables.binned(site, m_rates), weight);
            polymorphic += weight;
        }
    }
    summary.totals.add(m_anySite, polymorphic);
    addTags(summary, tagWeights);
}

}
