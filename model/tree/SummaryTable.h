#pragma once

#include "model/core/CacheFile.h"
#include "model/features/Fingerprints.h"
#include "model/insight/Summary.h"

namespace fitcanyon {

constexpr int foldCount = 8;
using FoldSummaries = std::array<Summary, foldCount>;

Summary totalOf(const FoldSummaries& folds);

/// The genome, reduced to a summary for each fingerprint in each held-out fold. Everything about a tree comes from it.
class SummaryTable {
public:
    struct Row {
        uint32_t fingerprint;
        int fold;
        SparseSummary summary;
    };

    explicit SummaryTable(size_t features) : m_fingerprints(features) {}

    /// The row's index, which stays valid as rows are added. See FingerprintSet::add.
    template <class Fill>
    uint32_t rowFor(uint64_t hash, int fold, Fill fill)
    {
        const auto [index, isNew] = m_rowIds.add(hash + fold);
        if (isNew)
            addRow(m_fingerprints.add(hash, fill), fold);
        return index;
    }

    SparseSummary& summary(uint32_t row) { return m_rows[row].summary; }
    const std::vector<Row>& rows() const { return m_rows; }
    const FingerprintSet& fingerprints() const { return m_fingerprints; }
    Level level(const Row& row, size_t feature) const { return m_fingerprints[row.fingerprint][feature]; }

    void add(SummaryTable&& other);
    void save(CacheWriter& cache) const;
    static SummaryTable load(const CacheFile& cache, size_t features);

private:
    void addRow(uint32_t fingerprint, int fold);

    FingerprintSet m_fingerprints;
    IdMap m_rowIds;
    std::vector<Row> m_rows;
};

}
