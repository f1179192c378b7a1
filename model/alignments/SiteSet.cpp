#include "model/alignments/SiteSet.h"

#include "model/alignments/ContextTerms.h"
#include "model/core/Parallel.h"
#include "model/formats/BedReader.h"
#include "model/formats/IntervalFile.h"
#include "model/genome/Flatten.h"

#include <numeric>

namespace fitcanyon {

std::vector<WeightedRegion> readSiteSet(const QString& path, const Genome& genome, std::optional<double> fullWeight,
                                        ImportReport& report, const Progress& progress)
{
    std::vector<WeightedRegion> set;
    if (!fullWeight) {
        for (const Region& region : readRegions(path, genome, progress, &report))
            set.push_back({region, 1});
        return set;
    }
    std::map<int, std::vector<Interval>> rows;
    for (BedReader bed(path, genome, report, progress); bed.next();)
        rows[bed.region().chromosome].push_back(
            {bed.region().start, bed.region().end, float(bed.row().numberBetween(3, 0, *fullWeight, "a weight"))});
    for (auto& [chromosome, intervals] : rows) {
        Position start = 0;
        for (const auto& [end, value] : flatten(std::move(intervals)).runs) {
            if (value > 0)
                set.push_back({{chromosome, start, end}, value / *fullWeight});
            start = end;
        }
    }
    return set;
}

std::span<const WeightedRegion> rowsOverlapping(std::span<const WeightedRegion> set, const Region& window)
{
    const auto first = std::ranges::partition_point(set, [&](const WeightedRegion& row) {
        return std::pair(row.region.chromosome, row.region.end) <= std::pair(window.chromosome, window.start);
    });
    return {first, std::partition_point(first, set.end(), [&](const WeightedRegion& row) {
                return row.region.overlaps(window);
            })};
}

Summary summariseWindow(const Alignments& alignments, std::span<const WeightedRegion> set, const Region& window,
                        NeutralBlocks neutralBlocks)
{
    Summary summary;
    if (rowsOverlapping(set, {window.chromosome, window.start, INT32_MAX}).empty())
        return summary;
    const AlignedChromosome aligned = alignments.chromosome(window.chromosome);
    std::vector<WeightedSpan> spans;
    for (const Block& block : blocksIn(aligned.blocks, {window.start, window.end})) {
        const Region whole{window.chromosome, block.span.start, block.span.end};
        spans.clear();
        for (const auto& [region, weight] : rowsOverlapping(set, whole))
            spans.push_back({{std::max(region.start, whole.start), std::min(region.end, whole.end)}, weight});
        if (block.span.start < window.start || spans.empty())
            continue;
        const double before = summary.sites();
        addSpans(summary, alignments.tables(), aligned, block, spans);
        const double share = (summary.sites() - before) / block.sites;
        for (int i = 0; i < 3 && share > 0 && neutralBlocks == NeutralBlocks::Touched; ++i)
            summary.totals[Totals::NeutralAlleles + i] += (1 - share) * block.neutralAlleles[i];
    }
    return summary;
}

Summary summariseSites(const Alignments& alignments, std::span<const WeightedRegion> set, NeutralBlocks neutralBlocks,
                       const Progress& progress)
{
    const Regions pieces = cutIntoPieces(alignments.extents(), 1'000'000);
    std::vector<Summary> parts(pieces.size());
    parallelFor(pieces.size(), progress,
                [&](size_t i) { parts[i] = summariseWindow(alignments, set, pieces[i], neutralBlocks); });
    Summary all;
    for (const Summary& part : parts)
        all.add(part);
    return all;
}

double tieToSequence(const Alignments& alignments, std::span<const WeightedRegion> set, const Progress& progress)
{
    const std::vector<float>& neutral = alignments.tables().contextShares;
    if (neutral.empty())
        return 0;
    // Two million bases show it well enough. The step is no multiple of three, or it would see one codon position.
    double bases = 0;
    for (const WeightedRegion& row : set)
        bases += row.region.length();
    const int64_t step = 3 * int64_t(bases / 6e6) + 1;
    int64_t skipped = 0;
    std::vector<double> counts(contextCount);
    for (const Region& extent : alignments.extents()) {
        const auto rows = rowsOverlapping(set, extent);
        const AlignedChromosome aligned = rows.empty() ? AlignedChromosome() : alignments.chromosome(extent.chromosome);
        for (size_t i = 0; i < rows.size() && aligned.isCorrected(); ++i) {
            progress.check();
            const auto& [region, weight] = rows[i];
            int64_t position = region.start + skipped;
            for (; position < region.end; position += step) {
                if (size_t(position) < aligned.tags.size() && aligned.tags[position] != 0)
                    counts[contextAt(aligned.bases, Position(position))] += weight;
            }
            skipped = position - region.end;
        }
    }
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    double nats = 0;
    for (int context = 0; context < contextCount; ++context) {
        if (counts[context] > 0)
            nats += counts[context] / total * std::log(counts[context] / total / neutral[context]);
    }
    return std::clamp(nats / std::log(contextCount), 0.0, 1.0);
}

double polymorphismsLost(const Alignments& alignments, std::span<const WeightedRegion> set)
{
    double lost = 0;
    for (const Region& extent : alignments.extents()) {
        const auto rows = rowsOverlapping(set, extent);
        const ChromosomeCalls calls = rows.empty() ? ChromosomeCalls() : alignments.callsOn(extent.chromosome);
        for (const auto& [region, weight] : rows) {
            auto loss = std::ranges::lower_bound(calls.losses, region.start, {}, &Loss::position);
            for (; loss != calls.losses.end() && loss->position < region.end; ++loss)
                lost += weight * loss->polymorphisms;
        }
    }
    return lost;
}

std::vector<AlignmentQuality::Count> basesDropped(const Alignments& alignments, std::span<const WeightedRegion> set,
                                                  double informative)
{
    std::array<double, size_t(SiteStatus::Count)> bases{};
    double withoutData = 0;
    ChromosomeCalls calls;
    bool hasSites = false;
    int chromosome = -1;
    for (const auto& [region, weight] : set) {
        if (std::exchange(chromosome, region.chromosome) != region.chromosome) {
            hasSites = !alignments.sitesOf(chromosome).blocks.empty();
            calls = alignments.callsOn(chromosome);
        }
        if (calls.statuses.empty())
            (hasSites ? bases[size_t(SiteStatus::Monomorphic)] : withoutData) += weight * region.length();
        auto run = std::ranges::upper_bound(calls.statuses, region.start, {}, &Run<int32_t>::end);
        for (Position done = region.start; run != calls.statuses.end() && done < region.end; done = run++->end)
            bases[run->value] += weight * (std::min(run->end, region.end) - done);
    }

    std::vector<AlignmentQuality::Count> counts{{"on a chromosome without alignment summaries", withoutData}};
    for (size_t status = size_t(SiteStatus::Unaligned); status < size_t(SiteStatus::CpG); ++status)
        counts.push_back({describeSiteStatus(SiteStatus(status)), bases[status]});
    const bool isDerived = !alignments.quality().outgroupsUsed.isEmpty();
    counts.push_back({isDerived ? describeSiteStatus(SiteStatus::CpG) : "not informative in the ready-made summaries",
                      bases[size_t(SiteStatus::Monomorphic)] - informative});
    std::erase_if(counts, [](const AlignmentQuality::Count& count) { return count.sites < 1e-3; });
    return counts;
}

}
