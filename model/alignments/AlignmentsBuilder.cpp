#include "model/alignments/AlignmentsBuilder.h"

#include "model/alignments/ContextTerms.h"
#include "model/alignments/SequenceCorrection.h"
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

void releaseBases(AlignmentData& data)
{
    data.tags = std::vector<uint8_t>();
    data.bases = std::vector<uint8_t>();
}

/// Sums `addBlock(summary, block index)` over all blocks, in an order that does not depend on the threads.
Summary sumOverBlocks(size_t blocks, const Progress& progress, const std::function<void(Summary&, size_t)>& addBlock)
{
    constexpr size_t blocksPerTask = 512;
    std::vector<Summary> parts(blocks / blocksPerTask + 1);
    parallelFor(parts.size(), progress, [&](size_t part) {
        for (size_t i = part * blocksPerTask; i < std::min(blocks, (part + 1) * blocksPerTask); ++i)
            addBlock(parts[part], i);
    });
    Summary sum;
    for (const Summary& part : parts)
        sum.add(part);
    return sum;
}

}

void AlignmentsBuilder::writeTags(int chromosome, const AlignmentData& data,
                                  std::span<const NeutralRates> ratesBeforeFactors)
{
    m_writer.addSection(tagsSection(chromosome), data.tags, data.bases, ratesBeforeFactors);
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

    m_tables.setTags(tags);
    const AlignedChromosome monomorphic{.tags = data.tags};
    const Summary summary = sumOverBlocks(data.blocks.size(), progress.silent(), [&](Summary& part, size_t i) {
        Block& block = data.blocks[i];
        // A rate of exactly 0 would make some observed sites impossible.
        block.rates = {std::max(block.rates.lambda, 1e-9), std::max(block.rates.t, 1e-9)};
        // The block's neutral alleles are not known yet, so its own size does not matter.
        block.sites = 1;
        const double before = part.sites();
        addSpans(part, m_tables, monomorphic, block, std::array{WeightedSpan{block.span}});
        block.sites = part.sites() - before + double(polymorphismsIn(data.polymorphisms, block.span).size());
    });
    std::erase_if(data.blocks, [](const Block& block) { return block.sites == 0; });
    if (data.blocks.empty())
        return;

    data.tags.resize(std::min<size_t>(data.tags.size(), data.blocks.back().span.end));
    m_extents.push_back({chromosome, data.blocks.front().span.start, data.blocks.back().span.end});
    m_hasAutosome |= m_genome.isAutosome(chromosome);
    if (!data.statuses.empty())
        m_writer.addSection(callsSection(chromosome), std::exchange(data.statuses, {}), data.losses);
    for (const Loss& loss : std::exchange(data.losses, {}))
        m_lostPolymorphisms += loss.polymorphisms;
    if (addSequence)
        addSequence(chromosome, data);
    const bool hasSequence = !data.bases.empty();
    if (hasSequence) {
        static const std::vector<RateFactors> ones(contextCount);
        std::vector<NeutralRates> rates(data.blocks.size());
        std::ranges::transform(data.blocks, rates.begin(), &Block::rates);
        countContexts(m_firstCounts[m_genome.isAutosome(chromosome)], data, tags, rates, ones, progress.silent());
        m_waiting.add(tagsSection(chromosome), data.tags);
        m_waiting.add(sitesSection(chromosome), data.bases);
    } else {
        writeTags(chromosome, data, {});
    }
    releaseBases(data);
    m_pending[chromosome] = {std::move(data), summary, hasSequence};
}

Beta AlignmentsBuilder::estimateBeta() const
{
    // For each rare neutral allele: how much likelier it is with the major allele as the ancestor.
    std::vector<float> odds;
    double common = 0;
    for (const auto& [chromosome, pending] : m_pending) {
        if (!isTypical(chromosome))
            continue;
        for (const Block& block : pending.data.blocks) {
            for (const Polymorphism& site : polymorphismsIn(pending.data.polymorphisms, block.span)) {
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
                    + formatCount(double(odds.size())) + " rare and " + formatCount(common)
                    + " common ones. Use variants that were not filtered by frequency, or move the cut between the two "
                      "(--common), which inbred lines may need.");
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

void AlignmentsBuilder::addPolymorphisms(Pending& chromosome) const
{
    const Beta& beta = m_tables.genomeBeta;
    for (Block& block : chromosome.data.blocks) {
        for (const Polymorphism& site : polymorphismsIn(chromosome.data.polymorphisms, block.span)) {
            const double major = tags[site.majorTag];
            const double minor = tags[site.minorTag];
            chromosome.summary.add(m_tables.binned(site, block.rates), 1);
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

void AlignmentsBuilder::forEachWithSequence(const Progress& progress, const std::function<void(int, Pending&)>& visit)
{
    double done = 0;
    for (auto& [chromosome, pending] : m_pending) {
        progress.report(done++ / double(m_pending.size()));
        if (!pending.hasSequence)
            continue;
        pending.data.tags = m_waiting.all(tagsSection(chromosome));
        pending.data.bases = m_waiting.all(sitesSection(chromosome));
        visit(chromosome, pending);
        releaseBases(pending.data);
    }
}

Variation AlignmentsBuilder::correctForSequence(const Progress& progress)
{
    // The first factors were measured against rates that hold part of their effect, as in a stretch rich in G+C. So
    // they are measured once more, against rates without it.
    const double commonShare = m_tables.genomeBeta[1];
    const std::vector<RateFactors> first = m_firstCounts[m_hasAutosome].factors(commonShare);
    ContextCounts counts;
    forEachWithSequence(progress.part(0, 0.4), [&](int chromosome, const Pending& pending) {
        if (isTypical(chromosome))
            countContexts(counts, pending.data, tags, ratesBeforeFactors(pending.data, first, progress.silent()), first,
                          progress.silent());
    });
    m_tables.factors = counts.factors(commonShare);
    roundToClasses(m_tables.factors, counts.shares());
    m_tables.classes = RateClasses(m_tables.factors);
    m_writer.addSection(factorsSection, m_tables.factors, counts.shares());

    ContextCounts remainders;
    forEachWithSequence(progress.part(0.4, 1), [&](int chromosome, Pending& pending) {
        const AlignmentData& data = pending.data;
        const std::vector<NeutralRates> rates = ratesBeforeFactors(data, m_tables.factors, progress.silent());
        const AlignedChromosome aligned{data.blocks, data.polymorphisms, data.tags, data.bases, rates};
        pending.summary = sumOverBlocks(data.blocks.size(), progress.silent(), [&](Summary& part, size_t i) {
            addSpans(part, m_tables, aligned, data.blocks[i], std::array{WeightedSpan{data.blocks[i].span}});
        });
        if (isTypical(chromosome))
            countRemainders(remainders, data, tags, rates, m_tables.factors, progress.silent());
        writeTags(chromosome, data, rates);
    });
    return remainders.scatter();
}

void AlignmentsBuilder::describeSites(Alignments::Header& header)
{
    double sites = 0;
    double uncorrected = 0;
    double rare = 0;
    double common = 0;
    QStringList lackingSequence;
    for (const auto& [chromosome, pending] : m_pending) {
        sites += pending.summary.sites();
        if (!pending.hasSequence) {
            uncorrected += pending.summary.sites();
            lackingSequence << m_genome.name(chromosome);
        }
        for (const Polymorphism& site : pending.data.polymorphisms) {
            ++(site.isCommon ? common : rare);
            header.neutralPolymorphisms += site.isNeutral;
        }
    }
    quality.kept = {
        {"monomorphic", sites - rare - common}, {"polymorphic, rare", rare}, {"polymorphic, common", common}};
    quality.remarks << formatCount(header.neutralPolymorphisms) + " of the polymorphisms are neutral.";
    if (addSequence && uncorrected > 0)
        quality.remarks << "The sequence lacks " + listSome(lackingSequence) + ", where rates stay uncorrected.";
    header.quality = quality;
    header.correction = uncorrected < 0.01 * sites ? Correction::Sequence : Correction::NoSequence;
    header.lostPerPolymorphism = m_lostPolymorphisms / std::max(rare + common, 1.0);
}

void AlignmentsBuilder::finish(const Progress& progress)
{
    if (m_pending.empty())
        throw Error("The alignment summaries have no informative site on this genome.");
    m_tables.genomeBeta = normalised(statedBeta ? *statedBeta : estimateBeta());
    for (auto& [chromosome, pending] : m_pending) {
        progress.check();
        addPolymorphisms(pending);
        m_writer.addSection(sitesSection(chromosome), pending.data.blocks, pending.data.polymorphisms);
    }
    Variation sequenceRemainder;
    if (std::ranges::any_of(m_pending, [](const auto& entry) { return entry.second.hasSequence; }))
        sequenceRemainder = correctForSequence(progress.part(0, 1, "Correcting neutral rates for sequence"));

    Summary all;
    for (const auto& [chromosome, pending] : m_pending) {
        if (isTypical(chromosome))
            all.add(pending.summary);
    }
    const Background background{m_tables.genomeBeta, all.meanRates()};
    std::ranges::sort(m_extents);
    Alignments::Header header{
        {tags.begin(), tags.end()}, Insight(background, 0).fitWithoutPrior(all), background, m_extents};
    header.sequenceRemainder = sequenceRemainder;
    describeSites(header);
    m_writer.header = toJson(header).toObject();
}

}
