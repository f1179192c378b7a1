#include "model/alignments/AlignmentsBuilder.h"

#include "model/alignments/BlockTerms.h"
#include "model/core/Json.h"
#include "model/core/Parallel.h"
#include "model/core/Text.h"

#include <numeric>

namespace fitcanyon {
namespace {

Beta normalised(Beta counts)
{
    // Keeps every share above 0, since sites are measured against it.
    constexpr double floor = 1e-6;
    const double total = counts[0] + counts[1] + counts[2];
    for (double& count : counts)
        count = (count / total + floor) / (1 + 3 * floor);
    return counts;
}

void dropSitesOutsideBlocks(AlignmentData& data)
{
    Position covered = 0;
    const auto clear = [&](size_t from, size_t to) {
        std::fill(data.tags.begin() + ptrdiff_t(std::min(from, data.tags.size())),
                  data.tags.begin() + ptrdiff_t(std::min(to, data.tags.size())), 0);
    };
    std::vector<Polymorphism> kept;
    for (const Block& block : data.blocks) {
        clear(covered, block.span.start);
        covered = block.span.end;
        for (const Polymorphism& site : polymorphismsIn(data.polymorphisms, block.span)) {
            if (kept.empty() || kept.back().position != site.position)
                kept.push_back(site);
            kept.back().isNeutral |= site.isNeutral;
            clear(site.position, site.position + 1);
        }
    }
    data.polymorphisms = std::move(kept);
    data.tags.resize(std::min<size_t>(data.tags.size(), covered));
}

}

void AlignmentsBuilder::countMonomorphicSites(Block& block, std::span<const uint8_t> bases, Summary& summary) const
{
    std::array<double, 256> counts{};
    countTags(bases, block.span, 1, counts);
    // The block's neutral alleles are not known yet, so its own size does not matter.
    block.sites = 1;
    block.sites = BlockTerms(block, tags).addTags(summary, counts);
}

void AlignmentsBuilder::add(int chromosome, AlignmentData data, const Progress& progress)
{
    std::ranges::sort(data.blocks, {}, &Block::span);
    std::ranges::stable_sort(data.polymorphisms, {}, &Polymorphism::position);
    for (size_t i = 1; i < data.blocks.size(); ++i) {
        if (data.blocks[i].span.start < data.blocks[i - 1].span.end)
            throw Error("The alignment summaries' blocks overlap at "
                        + m_genome.describe({chromosome, data.blocks[i].span.start, data.blocks[i].span.start + 1})
                        + ".");
    }
    dropSitesOutsideBlocks(data);

    constexpr size_t blocksPerTask = 512;
    std::vector<Summary> parts(data.blocks.size() / blocksPerTask + 1);
    parallelFor(parts.size(), progress.silent(), [&](size_t part) {
        for (size_t i = part * blocksPerTask; i < std::min(data.blocks.size(), (part + 1) * blocksPerTask); ++i) {
            Block& block = data.blocks[i];
            // A rate of exactly 0 would make some observed sites impossible.
            block.rates = {std::max(block.rates.lambda, 1e-9), std::max(block.rates.t, 1e-9)};
            countMonomorphicSites(block, data.tags, parts[part]);
            block.sites += double(polymorphismsIn(data.polymorphisms, block.span).size());
        }
    });
    std::erase_if(data.blocks, [](const Block& block) { return block.sites == 0; });
    if (data.blocks.empty())
        return;

    data.tags.resize(std::min<size_t>(data.tags.size(), data.blocks.back().span.end));
    m_writer.addSection(tagsSection(chromosome), data.tags);
    m_extents.push_back({chromosome, data.blocks.front().span.start, data.blocks.back().span.end});
    Pending& pending = m_pending[chromosome] = {{std::move(data.blocks), std::move(data.polymorphisms), {}}, {}};
    for (const Summary& part : parts)
        pending.summary.add(part);
}

Beta AlignmentsBuilder::estimateBeta(const std::vector<const Pending*>& chromosomes) const
{
    // For each rare neutral allele: how much likelier it is with the major allele as the ancestor.
    std::vector<float> odds;
    double common = 0;
    for (const Pending* chromosome : chromosomes) {
        for (const Block& block : chromosome->data.blocks) {
            for (const Polymorphism& site : polymorphismsIn(chromosome->data.polymorphisms, block.span)) {
                if (site.isNeutral && site.isCommon)
                    ++common;
                else if (site.isNeutral)
                    odds.push_back(float(neutralBase(tags[site.majorTag], block.rates.lambda)
                                         / neutralBase(tags[site.minorTag], block.rates.lambda)));
            }
        }
    }
    if (odds.empty() || common == 0)
        throw Error("The alignment summaries need neutral polymorphisms, both rare and common, but have "
                    + formatCount(double(odds.size())) + " rare and " + formatCount(common) + " common ones.");
    double derivedIsRare = 0.9;
    for (int iteration = 0; iteration < 200; ++iteration) {
        double expected = 0;
        for (const float ratio : odds)
            expected += derivedIsRare * ratio / (derivedIsRare * ratio + 1 - derivedIsRare);
        if (const double next = expected / double(odds.size());
            std::abs(std::exchange(derivedIsRare, next) - next) < 1e-9)
            break;
    }
    return {derivedIsRare * double(odds.size()), common, (1 - derivedIsRare) * double(odds.size())};
}

void AlignmentsBuilder::addPolymorphisms(Pending& chromosome, const Beta& beta) const
{
    for (Block& block : chromosome.data.blocks) {
        for (const Polymorphism& site : polymorphismsIn(chromosome.data.polymorphisms, block.span)) {
            const double major = tags[site.majorTag];
            const double minor = tags[site.minorTag];
            chromosome.summary.add(BinnedSite::polymorphic(site.isCommon, major, minor, block.rates, beta), 1);
            if (!site.isNeutral)
                continue;
            const double rare = RareAllele(major, minor, block.rates.lambda, beta).minorIsDerived;
            const Beta shares = site.isCommon ? Beta{0, 1, 0} : Beta{rare, 0, 1 - rare};
            for (int i = 0; i < 3; ++i)
                block.neutralAlleles[i] += shares[i];
        }
        // Its monomorphic sites were added before their share of the neutral alleles was known.
        const auto polymorphic = double(polymorphismsIn(chromosome.data.polymorphisms, block.span).size());
        block.addSitesTo(chromosome.summary.totals, polymorphic);
        for (int i = 0; i < 3; ++i)
            chromosome.summary.totals[Totals::NeutralAlleles + i] +=
                (1 - polymorphic / block.sites) * block.neutralAlleles[i];
    }
}

void AlignmentsBuilder::finish(const Progress& progress)
{
    if (m_pending.empty())
        throw Error("The alignment summaries have no informative site on this genome.");
    const bool hasAutosome =
        std::ranges::any_of(m_pending, [&](const auto& entry) { return m_genome.isAutosome(entry.first); });
    std::vector<const Pending*> typical;
    for (const auto& [chromosome, pending] : m_pending) {
        if (!hasAutosome || m_genome.isAutosome(chromosome))
            typical.push_back(&pending);
    }
    const Beta beta = normalised(statedBeta ? *statedBeta : estimateBeta(typical));

    double sites = 0;
    std::array<double, 3> kinds{};
    for (auto& [chromosome, pending] : m_pending) {
        progress.check();
        addPolymorphisms(pending, beta);
        m_writer.addSection(sitesSection(chromosome), pending.data.blocks, pending.data.polymorphisms);
        sites += pending.summary.sites();
        for (const Polymorphism& site : pending.data.polymorphisms) {
            ++kinds[site.isCommon];
            kinds[2] += site.isNeutral;
        }
    }
    quality.kept = {{"monomorphic", sites - kinds[0] - kinds[1]},
                    {"polymorphic, rare", kinds[0]},
                    {"polymorphic, common", kinds[1]}};
    quality.remarks << formatCount(kinds[2]) + " of the polymorphisms are neutral.";

    Summary all;
    for (const Pending* pending : typical)
        all.add(pending->summary);
    const Background background{beta, {all.totals[Totals::Lambda] / all.sites(), all.totals[Totals::T] / all.sites()}};
    std::ranges::sort(m_extents);
    const Alignments::Header header{
        {tags.begin(), tags.end()}, Insight(background, 0).fitWithoutPrior(all), background, m_extents, quality};
    m_writer.header = toJson(header).toObject();
}

}
