#include "model/alignments/ContextTerms.h"

#include "model/core/Vectorised.h"

namespace fitcanyon {
namespace {

ContextSums sumsOfRareSite(const SiteRates& rates)
{
    return {{ContextSums::Lanes{0, 0, 0, 0, 0, 0, 1, float(rates.rareT)},
             ContextSums::Lanes{0, 0, 0, 0, 0, 0, float(rates.lambda), float(rates.t)}}};
}

}

ContextTerms::ContextTerms(const SiteTables& tables, const AlignedChromosome& aligned, const Block& block)
    : m_tables(tables),
      m_aligned(aligned),
      m_neutralAllelesPerSite(block.neutralAlleles),
      m_rates(aligned.ratesBeforeFactors[&block - aligned.blocks.data()]),
      m_mostOddsOfCommonSite(float(commonSiteDivergence * 3 * (1 - m_rates.lambda) / m_rates.lambda))
{
    for (double& alleles : m_neutralAllelesPerSite)
        alleles /= block.sites;
    m_ifCertain[0] = ContextSums::ofBases(1);
    m_perOdds[0] = ContextSums::Lanes{};
    for (size_t row = 1; const RateFactors& factors : tables.classes.factors) {
        // This is selectedMonomorphic(). A small probability of divergence d is the odds against the ancestor times
        // λ/(3(1-λ)); it lowers x0 by kd, and the neutral probability is z/(k(1-d)), where k = 1/((1-λ)(1-t)).
        const SiteRates rates = scaledRates(m_rates, factors);
        const double exact = 1 / ((1 - rates.lambda) * (1 - rates.t));
        const auto k = float(exact);
        const auto lambda = float(rates.lambda);
        const auto rareT = float(rates.rareT);
        const auto y0 = float(exact - 1);
        const float y1 = -k * lambda;
        const float y2 = -k * rareT;
        m_ifCertain[row] = {
            {ContextSums::Lanes{-std::log1p(y0), 1, y0, y1, y2, -y2 * lambda, 1, rareT},
             ContextSums::Lanes{y0 * y0, y0 * y1, y0 * y2, y1 * y1, y1 * y2, y2 * y2, lambda, float(rates.t)}}};
        m_perOdds[row++] = lambda / (3 * (1 - lambda)) * ContextSums::Lanes{1, 0, -k, k, -y2, y2 * lambda};
    }
}

template <class AfterBase, class Rare>
ContextSums ContextTerms::sumOver(Span span, AfterBase afterBase, Rare rare) const
{
    const std::span<const uint8_t> bases = m_aligned.bases;
    const uint8_t* const tags = m_aligned.tags.data();
    const uint8_t* const classes = m_tables.classes.classOfContext.data();
    const auto ratesAt = [&](Position at) { return scaledRates(m_rates, m_tables.factors[contextAt(bases, at)]); };
    ContextSums sum{};
    Position position = span.start;
    const auto addUpTo = [&](Position end) {
        for (const Position tagged = std::min(end, Position(m_aligned.tags.size())); position < tagged; ++position) {
            const uint8_t tag = tags[position];
            const float odds = m_tables.oddsAgainstTag[tag];
            if (odds < m_mostOddsOfCommonSite) [[likely]] {
                const size_t row = size_t(tag != 0) * (classes[contextAt(bases, position)] + 1);
                sum.halves[0] +=
                    m_ifCertain[row].halves[0] + (odds * m_perOdds[row] + ContextSums::Lanes{m_tables.logOfTag[tag]});
                sum.halves[1] += m_ifCertain[row].halves[1];
            } else {
                sum.add(sumsOfRareSite(ratesAt(position)), 1);
                rare(position, BinnedSite::monomorphic(m_tables.tags[tag], ratesAt(position)));
            }
            afterBase(sum);
        }
        for (; position < end; ++position) {
            sum.add(m_ifCertain[0], 1);
            afterBase(sum);
        }
    };
    for (const Polymorphism& site : polymorphismsIn(m_aligned.polymorphisms, span)) {
        addUpTo(site.position);
        sum.add(sumsOfRareSite(ratesAt(position)), 1);
        rare(position, m_tables.binned(site, ratesAt(position)));
        afterBase(sum);
        ++position;
    }
    addUpTo(span.end);
    return sum;
}

void ContextTerms::read(Span window, ContextSums* prefix, RareSites& rareSites) const
{
    vectorised([&] {
        ContextSums* next = prefix;
        sumOver(
            window, [&](const ContextSums& sum) { *++next = sum; },
            [&](Position position, const BinnedSite& site) { rareSites.emplace_back(position, site); });
    });
}

void ContextTerms::addSpans(Summary& summary, std::span<const WeightedSpan> spans) const
{
    constexpr Position longestSum = 1024;
    for (const WeightedSpan& row : spans) {
        for (Position start = row.span.start; start < row.span.end; start += longestSum) {
            Totals piece;
            vectorised([&] {
                double rareSites = 0;
                const ContextSums sum = sumOver(
                    {start, std::min(start + longestSum, row.span.end)}, [](const ContextSums&) {},
                    [&](Position, const BinnedSite& site) {
                        summary.add(site, row.weight);
                        ++rareSites;
                    });
                addTo(piece, sum, rareSites);
            });
            summary.totals.add(piece, row.weight);
        }
    }
}

void addSpans(Summary& summary, const SiteTables& tables, const AlignedChromosome& aligned, const Block& block,
              std::span<const WeightedSpan> spans)
{
    if (aligned.isCorrected())
        ContextTerms(tables, aligned, block).addSpans(summary, spans);
    else
        BlockTerms(tables, aligned, block).addSpans(summary, spans);
}

}
