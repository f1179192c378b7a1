#include "model/alignments/AlignmentData.h"

#include <cmath>

namespace fitcanyon {
namespace {

constexpr double tagLogOddsStep = 0.125;

}

const TagTable& standardTags()
{
    static const TagTable table = [] {
        TagTable probabilities{};
        for (int tag = 1; tag < 256; ++tag)
            probabilities[tag] = 1 / (1 + std::exp((128 - tag) * tagLogOddsStep));
        return probabilities;
    }();
    return table;
}

uint8_t standardTagOf(double probability)
{
    // Not 255, which Insight2 misreads.
    return uint8_t(
        std::clamp(std::round(128 + std::log(probability / (1 - probability)) / tagLogOddsStep), 1.0, 254.0));
}

const char* describeSiteStatus(SiteStatus status)
{
    constexpr std::array<const char*, size_t(SiteStatus::Count)> names{"monomorphic",
                                                                       "polymorphic",
                                                                       "not aligned to the nearest outgroup",
                                                                       "aligned twice",
                                                                       "aligned to no second outgroup",
                                                                       "not callable, or not covered by the VCF",
                                                                       "filtered record",
                                                                       "too few calls",
                                                                       "in a stretch of filtered or uncalled records",
                                                                       "indel",
                                                                       "REF differs from the alignment",
                                                                       "more than two alleles",
                                                                       "CpG"};
    return names[size_t(status)];
}

void SiteTables::setTags(const TagTable& probabilities)
{
    tags = probabilities;
    for (size_t tag = 1; tag < tags.size(); ++tag) {
        oddsAgainstTag[tag] = float((1 - tags[tag]) / tags[tag]);
        logOfTag[tag] = float(std::log(tags[tag]));
    }
}

void Block::addSitesTo(Totals& totals, double weight) const
{
    totals[Totals::Sites] += weight;
    totals[Totals::Lambda] += weight * rates.lambda;
    totals[Totals::T] += weight * rates.t;
    totals[Totals::RareT] += weight * rates.t;
    const double share = weight / sites;
    for (int i = 0; i < 3; ++i)
        totals[Totals::NeutralAlleles + i] += share * neutralAlleles[i];
}

std::span<const Polymorphism> polymorphismsIn(std::span<const Polymorphism> sorted, Span span)
{
    return {std::ranges::lower_bound(sorted, span.start, {}, &Polymorphism::position),
            std::ranges::lower_bound(sorted, span.end, {}, &Polymorphism::position)};
}

std::span<const Block> blocksIn(std::span<const Block> sorted, Span span)
{
    return {std::ranges::partition_point(sorted, [&](const Block& block) { return block.span.end <= span.start; }),
            std::ranges::partition_point(sorted, [&](const Block& block) { return block.span.start < span.end; })};
}

}
