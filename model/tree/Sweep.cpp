#include "model/tree/Sweep.h"

#include "model/core/Vectorised.h"

namespace fitcanyon {
namespace {

/// Keeps a window's working set within the processor's cache.
constexpr Position longestWindow = 6000;
constexpr uint32_t noSlot = UINT32_MAX;

}

template <class Terms>
uint32_t Sweep<Terms>::Slots::of(uint32_t id)
{
    if (slotOfId[id] == noSlot) {
        slotOfId[id] = uint32_t(ids.size());
        ids.push_back(id);
    }
    return slotOfId[id];
}

template <class Terms>
void Sweep<Terms>::Slots::clear(size_t idCount)
{
    for (const uint32_t id : ids)
        slotOfId[id] = noSlot;
    ids.clear();
    slotOfId.resize(idCount, noSlot);
}

template <class Terms>
void Sweep<Terms>::add(const Regions& parts, const FingerprintRuns& runs, const Progress& progress)
{
    m_runs = &runs;
    m_aligned = m_alignments.chromosome(parts.front().chromosome);
    m_sharedRun = runs.sharedRuns.data();
    m_ownRun.clear();
    for (const IdRuns& own : runs.ownRuns)
        m_ownRun.push_back(own.data());

    // Bases times cell types must stay whole numbers in single precision.
    const Position length = std::min(longestWindow, Position((1 << 24) / (runs.ownRuns.size() + 1)));
    for (const Region& part : parts) {
        Position done = part.start;
        const auto addUpTo = [&](Position end, const Block* block) {
            for (; done < end; done = std::min(end, done + length))
                addWindow({done, std::min(end, done + length)}, block);
        };
        for (const Block& block : blocksIn(m_aligned.blocks, {part.start, part.end})) {
            progress.check();
            addUpTo(block.span.start, nullptr);
            addUpTo(std::min(block.span.end, part.end), &block);
        }
        addUpTo(part.end, nullptr);
    }
}

template <class Terms>
void Sweep<Terms>::addWindow(Span window, const Block* block)
{
    const auto terms = block ? std::make_unique<Terms>(m_alignments.tables(), m_aligned, *block) : nullptr;
    readSites(window, terms.get());
    vectorised([&] {
        cutIntoSegments(window);
        collectChanges(window);
        accumulate(window);
        flush(terms.get());
    });
}

template <class Terms>
void Sweep<Terms>::readSites(Span window, const Terms* terms)
{
    m_rareSites.clear();
    m_prefix.resize(longestWindow + 1);
    if (terms)
        return terms->read(window, m_prefix.data(), m_rareSites);
    for (Position bases = 0; bases <= window.length(); ++bases)
        m_prefix[bases] = Sums::ofBases(bases);
}

template <class Terms>
void Sweep<Terms>::cutIntoSegments(Span window)
{
    m_segments.clear();
    m_segmentOfBase.resize(longestWindow);
    m_sharedSlots.clear(m_runs->shared.size());
    size_t rare = 0;
    for (Position start = window.start; start < window.end; start = m_segments.back().end) {
        while (m_sharedRun->end <= start)
            ++m_sharedRun;
        Segment segment{std::min(m_sharedRun->end, window.end), m_sharedSlots.of(m_sharedRun->value), -1, -1};
        if (rare < m_rareSites.size() && m_rareSites[rare].first < segment.end) {
            segment.end = m_rareSites[rare].first + 1;
            segment.rareSite = int(rare++);
        }
        std::fill_n(m_segmentOfBase.begin() + (start - window.start), segment.end - start, uint16_t(m_segments.size()));
        m_segments.push_back(segment);
    }
}

template <class Terms>
void Sweep<Terms>::collectChanges(Span window)
{
    m_changes.clear();
    m_counts.clear();
    m_ownSlots.clear(m_runs->own.size());
    for (const Run<uint32_t>*& run : m_ownRun) {
        while (run->end <= window.start)
            ++run;
        uint32_t slot = m_ownSlots.of(run->value);
        m_counts.resize(m_ownSlots.ids.size());
        ++m_counts[slot];
        for (; run->end < window.end; ++run) {
            const uint32_t next = m_ownSlots.of(run[1].value);
            const auto offset = uint16_t(run->end - window.start);
            int& first = m_segments[m_segmentOfBase[offset]].firstChange;
            m_changes.emplace_back() = {offset, m_segmentOfBase[offset], slot, next, first};
            first = int(m_changes.size()) - 1;
            slot = next;
        }
        // The processor cannot follow a hundred lists at once, so the next window's runs are asked for.
        for (const size_t bytes : {64, 128})
            __builtin_prefetch(reinterpret_cast<const char*>(run) + bytes);
    }
    m_counts.resize(m_ownSlots.ids.size());
    m_active.assign(m_counts.size() / 64 + 1, 0);
    for (uint32_t slot = 0; slot < m_counts.size(); ++slot)
        changeCount(slot, 0);
}

template <class Terms>
void Sweep<Terms>::changeCount(uint32_t slot, int by)
{
    m_counts[slot] += by;
    uint64_t& word = m_active[slot / 64];
    word = (word & ~(uint64_t(1) << slot % 64)) | uint64_t(m_counts[slot] != 0) << slot % 64;
}

template <class Terms>
void Sweep<Terms>::accumulate(Span window)
{
    const size_t width = m_counts.size();
    m_cells.resize(std::max(m_cells.size(), m_sharedSlots.ids.size() * width));
    Cell* const allCells = m_cells.data();
    const Sums* const prefix = m_prefix.data();
    const auto restOf = [&](const Segment& segment, Position offset) {
        return prefix[segment.end - window.start] - prefix[offset];
    };
    const auto forEachActive = [&](auto visit) {
        for (size_t word = 0; word < m_active.size(); ++word) {
            for (uint64_t left = m_active[word]; left != 0; left &= left - 1)
                visit(word * 64 + std::countr_zero(left));
        }
    };

    // First as if no cell type changed within a segment; then each change moves the rest of its segment.
    m_rareShares.clear();
    Position start = window.start;
    for (const Segment& segment : m_segments) {
        Cell* cells = allCells + segment.sharedSlot * width;
        const Sums whole = restOf(segment, std::exchange(start, segment.end) - window.start);
        forEachActive([&](size_t slot) { cells[slot].common.add(whole, m_counts[slot]); });
        for (int index = segment.firstChange; index >= 0; index = m_changes[index].next) {
            changeCount(m_changes[index].to, 1);
            changeCount(m_changes[index].from, -1);
        }
        if (segment.rareSite >= 0)
            forEachActive(
                [&](size_t slot) { m_rareShares.emplace_back() = {cells + slot, segment.rareSite, m_counts[slot]}; });
    }
    for (const Change& change : m_changes) {
        const Segment& segment = m_segments[change.segment];
        const Sums rest = restOf(segment, change.offset);
        Cell* cells = allCells + segment.sharedSlot * width;
        cells[change.from].common.add(rest, -1);
        cells[change.to].common.add(rest, 1);
    }
}

template <class Terms>
SparseSummary& Sweep<Terms>::summaryOf(uint32_t sharedSlot, uint32_t ownSlot)
{
    constexpr uint32_t mostKnown = 2048;
    const uint32_t shared = m_sharedSlots.ids[sharedSlot];
    const uint32_t own = m_ownSlots.ids[ownSlot];
    const auto lookUp = [&]() -> SparseSummary& {
        return m_table.summaryFor(m_runs->shared.hash(shared) + m_runs->own.hash(own), m_fold,
                                  [&](std::span<Level> levels) { m_runs->combine(shared, own, levels); });
    };
    if (shared >= mostKnown || own >= mostKnown)
        return lookUp();
    m_known.resize(std::max<size_t>(m_known.size(), shared + 1));
    if (own >= m_known[shared].size())
        m_known[shared].resize(std::min<size_t>(m_runs->own.size(), mostKnown));
    SparseSummary*& known = m_known[shared][own];
    if (!known)
        known = &lookUp();
    return *known;
}

template <class Terms>
void Sweep<Terms>::flush(const Terms* terms)
{
    // Summaries lie all over memory, so they are all asked for before any is added to.
    const size_t width = m_counts.size();
    m_filled.resize(std::max(m_filled.size(), m_sharedSlots.ids.size() * width + 1));
    size_t count = 0;
    for (uint32_t sharedSlot = 0; sharedSlot < m_sharedSlots.ids.size(); ++sharedSlot) {
        Cell* cells = &m_cells[sharedSlot * width];
        size_t next = count;
        for (Cell& cell : std::span(cells, width)) {
            m_filled[count] = &cell;
            count += cell.common.covered() != 0;
        }
        for (; next < count; ++next) {
            m_filled[next]->summary = &summaryOf(sharedSlot, uint32_t(m_filled[next] - cells));
            m_filled[next]->summary->prefetch();
        }
    }
    for (const RareShare& share : m_rareShares)
        share.cell->summary->prefetchBin(m_rareSites[share.rareSite].second.bin);
    for (const auto& [cell, rareSite, cellTypes] : m_rareShares) {
        const BinnedSite& site = m_rareSites[rareSite].second;
        cell->rareSites += cellTypes;
        cell->summary->totals[Totals::NeutralLog] += cellTypes * site.neutralLog;
        cell->summary->bin(site.bin).add(site.one, cellTypes);
    }
    for (Cell* cell : std::span(m_filled).first(count)) {
        if (terms)
            terms->addTo(cell->summary->totals, cell->common, cell->rareSites);
        cell->summary->totals[Totals::Bases] += cell->common.covered();
        *cell = {};
    }
}

void Sweeper::add(const Regions& parts, const FingerprintRuns& runs, const Progress& progress)
{
    if (m_alignments.chromosome(parts.front().chromosome).isCorrected())
        m_corrected.add(parts, runs, progress);
    else
        m_plain.add(parts, runs, progress);
}

}
