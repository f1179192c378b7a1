#include "model/alignments/ContextTerms.h"

#include "model/core/Vectorised.h"

namespace fitcanyon {
namespace {

ContextSums sumsOfRareSite(const SiteRates& rates)
{
    return {{1, 0, float(rates.lambda), float(rates.t), float(rates.rareT)}};
}

/// Rates are mostly so low that the series is exact to single precision, at a fraction of the cost.
float logOfOnePlus(float x)
{
    return x < 0.05F ? x * (1 - x * (1 / 2.0F - x * (1 / 3.0F - x * (1 / 4.0F - x / 5)))) : std::log1p(x);
}

}

ContextTerms::ContextTerms(const SiteTables& tables, const AlignedChromosome& aligned, const Block& block)
    : m_tables(tables),
      m_aligned(aligned),
      m_block(block),
      m_rates(aligned.ratesBeforeFactors[&block - aligned.blocks.data()])
{
}

/// Calls `plain(sums)` for each base in order, and `rare(position, site)` for the rare sites among them.
template <class Plain, class Rare>
void ContextTerms::forEachBase(Span span, Plain plain, Rare rare) const
{
    const auto polymorphisms = polymorphismsIn(m_aligned.polymorphisms, span);
    auto polymorphism = polymorphisms.begin();
    const auto ratesAt = [&](Position position) {
        return scaledRates(m_rates, m_tables.factors[contextAt(m_aligned.bases, position)]);
    };
    for (Position position = span.start; position < span.end; ++position) {
        const uint8_t tag = size_t(position) < m_aligned.tags.size() ? m_aligned.tags[position] : 0;
        if (tag == 0) {
            if (polymorphism == polymorphisms.end() || polymorphism->position != position) {
                plain(ContextSums::ofBases(1));
                continue;
            }
            plain(sumsOfRareSite(ratesAt(position)));
            rare(position, m_tables.binned(*polymorphism++, ratesAt(position)));
            continue;
        }
        // This is selectedMonomorphic(), arranged so that nothing is lost in single precision. With k = 1/((1-λ)(1-t)),
        // the odds of divergence are d/(1-d) = doubt·λ(1-t)k/3, and the neutral probability is z/(k(1-d)).
        const SiteRates rates = ratesAt(position);
        const auto lambda = float(rates.lambda);
        const auto t = float(rates.t);
        const auto rareT = float(rates.rareT);
        const float k = 1 / ((1 - lambda) * (1 - t));
        const float doubt = m_tables.oddsAgainstTag[tag];
        const float odds = doubt * lambda * (1 - t) * k * (1 / 3.0F);
        if (!(odds < float(commonSiteDivergence))) [[unlikely]] {
            plain(sumsOfRareSite(rates));
            rare(position, BinnedSite::monomorphic(m_tables.tags[tag], rates));
            continue;
        }
        const float diverged = odds * (1 - odds);
        const float kLessOne = (lambda + t - lambda * t) * k;
        const float y0 = kLessOne - diverged * k;
        const float y1 = diverged * k * (1 - lambda) - (1 + y0) * lambda;
        const float y2 = -(1 + y0) * rareT;
        const float neutralLog = m_tables.logOfTag[tag] + diverged - logOfOnePlus(kLessOne);
        plain(ContextSums{{1, neutralLog, lambda, t, rareT, 1, y0, y1, y2, -y2 * lambda, y0 * y0, y0 * y1, y0 * y2,
                           y1 * y1, y1 * y2, y2 * y2}});
    }
}

void ContextTerms::read(Span window, ContextSums* prefix, RareSites& rareSites) const
{
    vectorised([&] {
        ContextSums sum;
        forEachBase(
            window,
            [&](const ContextSums& one) {
                sum.add(one, 1);
                *++prefix = sum;
            },
            [&](Position position, const BinnedSite& site) { rareSites.emplace_back(position, site); });
    });
}

void ContextTerms::addTo(Totals& totals, const ContextSums& sums, double rareSites) const
{
    const double sites = sums.values[ContextSums::CommonSites] + rareSites;
    totals[Totals::Sites] += sites;
    totals[Totals::NeutralLog] += sums.values[ContextSums::NeutralLog];
    totals[Totals::Lambda] += sums.values[ContextSums::Lambda];
    totals[Totals::T] += sums.values[ContextSums::T];
    totals[Totals::RareT] += sums.values[ContextSums::RareT];
    for (int i = 0; i < 3; ++i)
        totals[Totals::NeutralAlleles + i] += sites / m_block.sites * m_block.neutralAlleles[i];
    for (int i = 0; i < Totals::FieldCount - Totals::CommonSites; ++i)
        totals[Totals::CommonSites + i] += sums.values[ContextSums::CommonSites + i];
}

void ContextTerms::addSpans(Summary& summary, std::span<const WeightedSpan> spans) const
{
    constexpr Position longestSum = 1024;
    Totals totals;
    for (const WeightedSpan& row : spans) {
        for (Position start = row.span.start; start < row.span.end; start += longestSum) {
            ContextSums sum;
            double rareSites = 0;
            vectorised([&] {
                forEachBase(
                    {start, std::min(start + longestSum, row.span.end)},
                    [&](const ContextSums& one) { sum.add(one, 1); },
                    [&](Position, const BinnedSite& site) {
                        summary.add(site, row.weight);
                        ++rareSites;
                    });
            });
            Totals piece;
            addTo(piece, sum, rareSites);
            totals.add(piece, row.weight);
        }
    }
    summary.totals.add(totals);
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
