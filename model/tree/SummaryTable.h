#pragma once

#include "model/core/CacheFile.h"
#include "model/features/Fingerprints.h"
#include "model/insight/Summary.h"

namespace fitcanyon {

constexpr int foldCount = 8;
using FoldSummaries = std::array<Summary, foldCount>;

Summary totalOf(const FoldSummaries& folds);

/// Gathers features into groups whose levels combine in a few hundred ways at most. Summing rows once for each group,
/// and only then for its features, spares most of the work.
std::vector<std::vector<int>> groupsOf(std::vector<int> chosen, const std::vector<FeatureLevels>& features);

/// The genome, reduced to a summary for each fingerprint in each held-out fold. Everything about a tree comes from it.
class SummaryTable {
public:
    struct Key {
        uint32_t fingerprint;
        int32_t fold;
    };

    explicit SummaryTable(size_t features) : m_fingerprints(features) {}

    /// Throws past the limit, which bounds the memory.
    static void requireRoomFor(size_t rows);

    size_t size() const { return m_keys.size(); }
    const std::vector<Key>& keys() const { return m_keys; }
    std::span<const Level> fingerprintOf(size_t row) const { return m_fingerprints[m_keys[row].fingerprint]; }
    const SparseSummary& summary(size_t row) const { return *m_summaries[row]; }
    SparseSummary& summary(size_t row) { return *m_summaries[row]; }
    /// For a loop over rows: a row's bins can be fetched only once the row itself has been.
    void prefetch(size_t laterRow, size_t soonerRow) const
    {
        m_summaries[laterRow]->prefetch();
        __builtin_prefetch(m_summaries[soonerRow]->bins.data());
    }
    /// All rows together. Ask only once the table is complete.
    const FoldSummaries& folds() const;

    /// Summaries never move, however the table grows. See FingerprintSet::add.
    template <class Fill>
    SparseSummary& summaryFor(uint64_t hash, int fold, Fill fill)
    {
        return summaryAt({m_fingerprints.add(hash, fill), fold});
    }
    void add(SummaryTable&& other);
    /// The same sites with only these features told apart, in far fewer rows. The others are at level 0.
    SummaryTable over(std::span<const int> features, const Progress& progress) const;

    void save(CacheWriter& cache) const;
    static SummaryTable load(const CacheFile& cache, size_t features, const Progress& progress);

private:
    struct Sums {
        std::once_flag once;
        FoldSummaries folds;
    };

    SparseSummary* find(Key key) const
    {
        const std::vector<uint32_t>& numbers = m_rowNumbers[key.fold];
        return key.fingerprint < numbers.size() && numbers[key.fingerprint] > 0
            ? m_summaries[numbers[key.fingerprint] - 1]
            : nullptr;
    }
    SparseSummary& summaryAt(Key key)
    {
        SparseSummary* known = find(key);
        return *(known ? known : addRow(key, newSummary()));
    }
    SparseSummary* newSummary();
    SparseSummary* addRow(Key key, SparseSummary* summary);

    FingerprintSet m_fingerprints;
    std::vector<Key> m_keys;
    std::vector<SparseSummary*> m_summaries;
    std::array<std::vector<uint32_t>, foldCount> m_rowNumbers; ///< By fingerprint; from 1, and 0 for none.
    std::vector<std::unique_ptr<std::vector<SparseSummary>>> m_storage;
    std::unique_ptr<Sums> m_sums = std::make_unique<Sums>();
};

}
