#include "model/tree/SummaryTable.h"

#include "model/core/Error.h"
#include "model/core/Limits.h"
#include "model/core/Text.h"

namespace fitcanyon {
namespace {

struct StoredRow {
    uint32_t fingerprint;
    int32_t fold;
    uint64_t filled;
    Totals totals;
};

constexpr size_t rowsPerSection = 1 << 16;
constexpr int fingerprintSection = -1;

}

Summary totalOf(const FoldSummaries& folds)
{
    Summary total;
    for (const Summary& fold : folds)
        total.add(fold);
    return total;
}

void SummaryTable::addRow(uint32_t fingerprint, int fold)
{
    if (m_rows.size() >= size_t(limits::summaries))
        throw Error("These features combine in too many ways: the limit is " + formatCount(limits::summaries)
                    + " summaries, one for each fingerprint in each of the eight folds. Untick some features, or give "
                      "them fewer levels.");
    m_rows.push_back({fingerprint, fold, {}});
}

void SummaryTable::add(SummaryTable&& other)
{
    for (Row& row : other.m_rows) {
        const size_t before = m_rows.size();
        const uint32_t index =
            rowFor(other.m_fingerprints.hash(row.fingerprint), row.fold, [&](std::span<Level> levels) {
                std::ranges::copy(other.m_fingerprints[row.fingerprint], levels.begin());
            });
        if (index == before)
            summary(index) = std::move(row.summary);
        else
            summary(index).add(row.summary);
    }
    other = SummaryTable(m_fingerprints.width());
}

void SummaryTable::save(CacheWriter& cache) const
{
    cache.addSection(fingerprintSection, m_fingerprints.allLevels());
    for (size_t first = 0; first < m_rows.size(); first += rowsPerSection) {
        std::vector<StoredRow> stored;
        std::vector<Bin> bins;
        for (const Row& row : std::span(m_rows).subspan(first, std::min(rowsPerSection, m_rows.size() - first))) {
            stored.push_back({row.fingerprint, row.fold, row.summary.filled, row.summary.totals});
            bins.insert(bins.end(), row.summary.bins.begin(), row.summary.bins.end());
        }
        cache.addSection(int(first / rowsPerSection), stored, bins);
    }
}

SummaryTable SummaryTable::load(const CacheFile& cache, size_t features)
{
    SummaryTable table(features);
    const auto fingerprints = cache.section(fingerprintSection);
    for (auto levels = fingerprints->array<Level>(0); !levels.empty(); levels = levels.subspan(features))
        table.m_fingerprints.add(levels.first(features));
    for (int key = 0; const auto section = cache.section(key); ++key) {
        auto bins = section->array<Bin>(1).begin();
        for (const StoredRow& row : section->array<StoredRow>(0)) {
            table.m_rowIds.add(table.m_fingerprints.hash(row.fingerprint) + row.fold);
            const auto end = bins + std::popcount(row.filled);
            table.m_rows.push_back({row.fingerprint, row.fold, {row.totals, row.filled, {bins, end}}});
            bins = end;
        }
    }
    return table;
}

}
