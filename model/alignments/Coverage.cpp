#include "model/alignments/Coverage.h"

#include <numbers>
#include <numeric>

namespace fitcanyon {
namespace {

double totalCount(const std::map<int, double>& counts)
{
    return std::accumulate(counts.begin(), counts.end(), 0.0,
                           [](double sum, auto entry) { return sum + entry.second; });
}

/// Not the median, since poorly called records may be many.
int upperQuartile(const std::map<int, double>& counts)
{
    double left = 0.75 * totalCount(counts);
    for (const auto& [value, count] : counts) {
        left -= count;
        if (left <= 0)
            return value;
    }
    return CallRecord::unknown;
}

/// Errors of calling fail one by one, and say nothing of the bases beside them. Records that fail in a row mark a
/// stretch that could not be called. `runs[k]` counts the runs of k failed records; this is the shortest length at
/// which most runs are not chance.
size_t shortestFailedStretch(const std::map<size_t, double>& runs, double records)
{
    // Failures scattered at the rate q make records·(1-q)²·q^k runs of k. This takes every lone one for scattered;
    // their share peaks at q = 1/3.
    const double lone = runs.contains(1) ? runs.at(1) : 0;
    double q = 0;
    for (int round = 0; round < 50 && lone > 0; ++round)
        q = std::min(lone / records / ((1 - q) * (1 - q)), 1.0 / 3);
    size_t shortest = SIZE_MAX;
    double inStretches = 0;
    for (const auto& [length, count] : runs) {
        const double byChance = records * (1 - q) * (1 - q) * std::pow(q, double(length));
        if (length > 1 && count > 2 * byChance + 2 * std::sqrt(byChance))
            shortest = std::min(shortest, length);
        inStretches += length >= shortest ? double(length) * count : 0;
    }
    // Where failures come mostly in stretches, a lone one is a short stretch.
    return inStretches > 2 * lone ? 1 : shortest;
}

}

void CallStatistics::add(int chromosome, const CallRecord& record)
{
    if (record.kind == CallRecord::Variant && !record.isFiltered && record.called > 0)
        ++m_variantsByCalls[chromosome][record.called];
}

int CallStatistics::usualCalls(std::optional<int> chromosome) const
{
    // A sex chromosome has fewer; a small scaffold cannot tell.
    constexpr double enoughVariants = 200;
    const auto own = m_variantsByCalls.find(chromosome.value_or(-1));
    if (own != m_variantsByCalls.end() && totalCount(own->second) >= enoughVariants)
        return upperQuartile(own->second);
    if (!m_ofGenome) {
        std::map<int, double> all;
        for (const auto& entry : m_variantsByCalls) {
            for (const auto& [calls, count] : entry.second)
                all[calls] += count;
        }
        m_ofGenome = upperQuartile(all);
    }
    return *m_ofGenome;
}

Coverage::Coverage(const Region& chromosome, std::vector<CallRecord> records, int usualCalls, const Regions* mask)
    : status(chromosome.end, SiteStatus::NotCovered)
{
    std::ranges::stable_sort(records, {}, [](const CallRecord& record) { return record.span.start; });
    // With a third of the sample missing, a tenth or more of the polymorphisms would be.
    const auto isUncalled = [&](const CallRecord& record) {
        return record.called != CallRecord::unknown
            && 3 * int64_t(record.called) <= 2 * int64_t(std::max(usualCalls, 0));
    };
    double invariantBases = 0;
    bool filtersInvariantSites = false;
    for (const CallRecord& record : records) {
        const bool isVariant = record.kind == CallRecord::Variant;
        // Lone ones are what remains of variants when a panel is cut down to a few samples.
        const bool isRun = record.kind == CallRecord::Block || record.span.length() > 1
            || (&record != records.data() && (&record - 1)->span.end == record.span.start);
        variants += isVariant;
        invariantBases += !isVariant && isRun && !isUncalled(record) ? record.span.length() : 0;
        filtersInvariantSites |= !isVariant && record.isFiltered;
    }
    listsAllSites = invariantBases > 5 * variants && invariantBases > double(records.size()) / 2;
    if (!listsAllSites)
        findLongGaps(chromosome.chromosome, records);

    Regions covered;
    if (listsAllSites) {
        for (const CallRecord& record : records)
            covered.push_back({chromosome.chromosome, record.span.start, record.span.end});
        covered = unionOf(std::move(covered));
    } else if (!mask) {
        infer(chromosome.chromosome, records);
        covered = inferred;
    } else if (!records.empty()) {
        // A mask for the whole genome says nothing of a VCF that was cut to one stretch.
        constexpr Position margin = 5000;
        covered = {Region{chromosome.chromosome, records.front().span.start - margin, records.back().span.end + margin}
                       .clippedTo(chromosome)};
    }
    for (const Region& region : covered) {
        for (const Region& part : mask ? partsWithin(*mask, region) : Regions{region})
            std::fill(status.begin() + part.start, status.begin() + part.end, SiteStatus::Monomorphic);
    }

    // Where invariant bases have calls and filters of their own, nothing need be inferred from the variants'.
    std::vector<std::pair<Position, bool>> failed;
    for (const CallRecord& record : records) {
        if (record.isFiltered || isUncalled(record))
            mark(record.span, record.isFiltered ? SiteStatus::Filtered : SiteStatus::Uncalled);
        if (!listsAllSites && record.kind != CallRecord::Block)
            failed.emplace_back(record.span.start, record.isFiltered || isUncalled(record));
        else if (listsAllSites && !filtersInvariantSites && record.kind == CallRecord::Variant)
            failed.emplace_back(record.span.start, record.isFiltered);
        // A sample of n shows polymorphisms in proportion to 1 + 1/2 + ... + 1/(n-1), which is about ln(n - 1/2) +
        // 0.577.
        const auto shown = [](int calls) { return std::log(calls - 0.5) + std::numbers::egamma; };
        const bool isPartial = record.called > 1 && record.called < usualCalls && !isUncalled(record);
        if (record.kind == CallRecord::Variant && !record.isFiltered && isPartial)
            losses.push_back({record.span.start, float(shown(usualCalls) / shown(record.called) - 1)});
    }
    markFailedStretches(failed);
    std::ranges::stable_sort(losses, {}, &Loss::position);
}

void Coverage::findLongGaps(int chromosome, const std::vector<CallRecord>& records)
{
    Regions gaps;
    Position reached = records.empty() ? 0 : records.front().span.end;
    for (const CallRecord& record : records) {
        if (record.span.start > reached)
            gaps.push_back({chromosome, reached, record.span.start});
        reached = std::max(reached, record.span.end);
    }
    if (gaps.empty())
        return;
    const auto middle = gaps.begin() + ptrdiff_t(gaps.size() / 2);
    std::ranges::nth_element(gaps, middle, {}, &Region::length);
    m_usualGap = middle->length() + 1;
    std::ranges::copy_if(gaps, std::back_inserter(m_longGaps),
                         [&](const Region& gap) { return gap.length() > 20 * m_usualGap; });
}

void Coverage::dropShortHoles(const Regions& exons)
{
    for (const Region& gap : m_longGaps) {
        int64_t bases = 0;
        for (const Region& part : withoutRegions({gap}, exons))
            bases += std::count(status.begin() + part.start, status.begin() + part.end, SiteStatus::Monomorphic);
        if (bases > std::max<int64_t>(50 * m_usualGap, 2000))
            mark({gap.start, gap.end}, SiteStatus::NotCovered);
    }
}

void Coverage::infer(int chromosome, const std::vector<CallRecord>& records)
{
    if (m_usualGap == 0)
        return;
    const int64_t hole = std::clamp<int64_t>(50 * m_usualGap, 10'000, 200'000);
    for (const Region& gap : m_longGaps)
        basesInLongGaps += gap.length() <= hole ? gap.length() : 0;
    for (const CallRecord& record : records) {
        if (inferred.empty() || record.span.start - inferred.back().end > hole)
            inferred.push_back({chromosome, record.span.start, record.span.end});
        inferred.back().end = std::max(inferred.back().end, record.span.end);
    }
}

void Coverage::mark(Span span, SiteStatus reason)
{
    std::replace(status.begin() + span.start, status.begin() + span.end, SiteStatus::Monomorphic, reason);
}

/// A stretch reaches halfway to the good record on each side. That takes as many bases for each lost record as there
/// are for each good one, so the density of polymorphisms in what remains is unbiased.
void Coverage::markFailedStretches(const std::vector<std::pair<Position, bool>>& failed)
{
    std::vector<std::pair<size_t, size_t>> runs;
    for (size_t i = 0; i < failed.size(); ++i) {
        if (failed[i].second && (i == 0 || !failed[i - 1].second))
            runs.emplace_back(i, i);
        if (failed[i].second)
            runs.back().second = i;
    }
    std::map<size_t, double> byLength;
    for (const auto& [first, last] : runs)
        ++byLength[last - first + 1];
    const size_t shortest = shortestFailedStretch(byLength, double(failed.size()));
    for (const auto& [first, last] : runs) {
        const Position start = std::midpoint(failed[first].first, failed[first - (first > 0)].first);
        const Position end = std::midpoint(failed[last].first, failed[std::min(last + 1, failed.size() - 1)].first);
        const bool isStretch = last - first + 1 >= shortest;
        if (isStretch)
            mark({start, end + 1}, SiteStatus::AmongFailedRecords);
        // A stretch's ends are still uncertain, by about a tenth of its records where it has two or three.
        for (size_t i = first; i <= last; ++i)
            losses.push_back({failed[i].first, isStretch ? 0.1F : 1.0F});
    }
}

}
