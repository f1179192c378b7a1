#pragma once

#include "model/alignments/Alignments.h"
#include "model/alignments/ContextTerms.h"
#include "model/tree/SummaryTable.h"

namespace fitcanyon {

/// Adds stretches of the genome to a summary table, for all cell types at once.
///
/// It moves along each block and keeps count of how many cell types have each fingerprint. So a run of shared
/// annotation costs one step for each distinct fingerprint, not for each cell type, and a cell type costs only where it
/// changes. Prefix sums over the block's common sites make each step independent of its length.
///
/// `Terms` is BlockTerms, or ContextTerms where the chromosome is corrected for sequence.
template <class Terms>
class Sweep {
public:
    Sweep(const Alignments& alignments, SummaryTable& table, int fold)
        : m_alignments(alignments), m_table(table), m_fold(fold)
    {
    }

    /// `parts` lie in order within the region that `runs` was read for. `runs` must be the same object each time.
    void add(const Regions& parts, const FingerprintRuns& runs, const Progress& progress);

private:
    using Sums = typename Terms::Sums;

    /// Bases with one shared fingerprint. Only the last can be a rare site.
    struct Segment {
        Position end;
        uint32_t sharedSlot;
        int rareSite;
        int firstChange;
    };

    /// A cell type's own fingerprint changes.
    struct Change {
        uint16_t offset; ///< In the window.
        uint16_t segment;
        uint32_t from;
        uint32_t to;
        int next; ///< In the same segment.
    };

    /// Small numbers for the fingerprints that occur in one window.
    struct Slots {
        uint32_t of(uint32_t id);
        void clear(size_t idCount);

        std::vector<uint32_t> ids;
        std::vector<uint32_t> slotOfId;
    };

    struct Cell {
        Sums common{};
        double rareSites = 0;
        SparseSummary* summary = nullptr;
    };

    struct RareShare {
        Cell* cell;
        int rareSite;
        int cellTypes;
    };

    void addWindow(Span window, const Block* block);
    void readSites(Span window, const Terms* terms);
    void cutIntoSegments(Span window);
    void collectChanges(Span window);
    void accumulate(Span window);
    void changeCount(uint32_t slot, int by);
    SparseSummary& summaryOf(uint32_t sharedSlot, uint32_t ownSlot);
    void flush(const Terms* terms);

    const Alignments& m_alignments;
    SummaryTable& m_table;
    int m_fold;

    /// By shared fingerprint, then own one: the first few thousand of each, which spares nearly all hashing.
    std::vector<std::vector<SparseSummary*>> m_known;
    std::vector<Cell*> m_filled;

    const FingerprintRuns* m_runs = nullptr;
    AlignedChromosome m_aligned;
    const Run<uint32_t>* m_sharedRun = nullptr;
    std::vector<const Run<uint32_t>*> m_ownRun;

    std::vector<Sums> m_prefix;
    RareSites m_rareSites;
    std::vector<Segment> m_segments;
    std::vector<uint16_t> m_segmentOfBase;
    std::vector<Change> m_changes;
    Slots m_sharedSlots;
    Slots m_ownSlots;
    std::vector<int> m_counts; ///< Cell types, by own slot.
    std::vector<uint64_t> m_active; ///< A bit for each own slot whose count is not 0.
    std::vector<RareShare> m_rareShares;
    std::vector<Cell> m_cells; ///< By shared slot, then own slot. All empty between windows.
};

/// Sweeps each chromosome in the way that it needs.
class Sweeper {
public:
    Sweeper(const Alignments& alignments, SummaryTable& table, int fold)
        : m_alignments(alignments), m_plain(alignments, table, fold), m_corrected(alignments, table, fold)
    {
    }

    /// See Sweep::add().
    void add(const Regions& parts, const FingerprintRuns& runs, const Progress& progress);

private:
    const Alignments& m_alignments;
    Sweep<BlockTerms> m_plain;
    Sweep<ContextTerms> m_corrected;
};

}
