#include "model/tree/SummaryTable.h"

#include "model/core/Error.h"
#include "model/core/Limits.h"
#include "model/core/Parallel.h"
#include "model/core/Text.h"
#include "model/core/Vectorised.h"

namespace fitcanyon {
namespace {

struct StoredRow {
    SummaryTable::Key key;
    uint64_t filled;
    Totals totals;
};

constexpr size_t rowsPerSection = 1 << 12;
constexpr int fingerprintSection = -1;

}

Summary totalOf(const FoldSummaries& folds)
{
    Summary total;
    for (const Summary& fold : folds)
        total.add(fold);
    return total;
}

std::vector<std::vector<int>> groupsOf(std::vector<int> chosen, const std::vector<FeatureLevels>& features)
{
    constexpr qsizetype mostCombinations = 512;
    const auto levelsOf = [&](int feature) { return features[feature].levels.size() + 1; };
    std::ranges::stable_sort(chosen, std::greater(), levelsOf);
    std::vector<std::vector<int>> groups;
    std::vector<qsizetype> combinations;
    for (const int feature : chosen) {
        const auto fits = [&](qsizetype count) { return count * levelsOf(feature) <= mostCombinations; };
        const size_t group = std::ranges::find_if(combinations, fits) - combinations.begin();
        groups.resize(std::max(groups.size(), group + 1));
        combinations.resize(groups.size(), 1);
        groups[group].push_back(feature);
        combinations[group] *= levelsOf(feature);
    }
    return groups;
}

SparseSummary* SummaryTable::newSummary()
{
    if (m_storage.empty() || m_storage.back()->size() == m_storage.back()->capacity())
        m_storage.emplace_back(std::make_unique<std::vector<SparseSummary>>())
            ->reserve(std::clamp<size_t>(size(), 64, 1 << 14));
    return &m_storage.back()->emplace_back();
}

void SummaryTable::requireRoomFor(size_t rows)
{
    if (rows > size_t(limits::summaries))
        throw Error("These features combine in too many ways: the limit is " + formatCount(limits::summaries)
                    + " summaries, one for each fingerprint in each of the eight folds. Untick some features, or give "
                      "them fewer levels.");
}

SparseSummary* SummaryTable::addRow(Key key, SparseSummary* summary)
{
    requireRoomFor(size() + 1);
    m_keys.push_back(key);
    m_rowNumbers[key.fold].resize(m_fingerprints.size());
    m_rowNumbers[key.fold][key.fingerprint] = uint32_t(size());
    return m_summaries.emplace_back(summary);
}

const FoldSummaries& SummaryTable::folds() const
{
    std::call_once(m_sums->once, [&] {
        parallelFor(foldCount, {}, [&](size_t fold) {
            vectorised([&] {
                for (size_t row = 0; row < size(); ++row) {
                    if (m_keys[row].fold != int(fold))
                        continue;
                    prefetch(std::min(row + 16, size() - 1), std::min(row + 8, size() - 1));
                    m_sums->folds[fold].add(summary(row));
                }
            });
        });
    });
    return m_sums->folds;
}

void SummaryTable::add(SummaryTable&& other)
{
    if (size() == 0)
        return std::swap(*this, other);
    // The rows of new folds are taken over where they lie. Others are copied, or memory would grow with the genome.
    const bool adopts = std::ranges::none_of(other.m_keys, [&](Key key) { return !m_rowNumbers[key.fold].empty(); });
    std::vector<uint32_t> ids(other.m_fingerprints.size());
    for (size_t id = 0; id < ids.size(); ++id) {
        ids[id] = m_fingerprints.add(other.m_fingerprints.hash(id), [&](std::span<Level> levels) {
            std::ranges::copy(other.m_fingerprints[id], levels.begin());
        });
    }
    std::array<std::vector<std::pair<SparseSummary*, size_t>>, foldCount> sums;
    for (size_t row = 0; row < other.size(); ++row) {
        const Key key{ids[other.m_keys[row].fingerprint], other.m_keys[row].fold};
        if (SparseSummary* known = find(key))
            sums[key.fold].emplace_back(known, row);
        else
            addRow(key, adopts ? other.m_summaries[row] : &(*newSummary() = std::move(other.summary(row))));
    }
    parallelFor(adopts ? 0 : foldCount, {}, [&](size_t fold) {
        vectorised([&] {
            for (const auto& [sum, row] : sums[fold]) {
                sum->add(other.summary(row));
                other.summary(row) = {};
            }
        });
    });
    if (adopts)
        std::ranges::move(other.m_storage, std::back_inserter(m_storage));
    other = SummaryTable(m_fingerprints.width());
}

SummaryTable SummaryTable::over(std::span<const int> features, const Progress& progress) const
{
    SummaryTable fewer(m_fingerprints.width());
    std::vector<uint32_t> merged(m_fingerprints.size());
    for (size_t id = 0; id < merged.size(); ++id) {
        uint64_t hash = 0;
        for (const int feature : features)
            hash += FingerprintSet::hashOf(feature, m_fingerprints[id][feature]);
        merged[id] = fewer.m_fingerprints.add(hash, [&](std::span<Level> levels) {
            for (const int feature : features)
                levels[feature] = m_fingerprints[id][feature];
        });
    }
    vectorised([&] {
        for (size_t row = 0; row < size(); ++row) {
            if (row % 65536 == 0)
                progress.check();
            prefetch(std::min(row + 16, size() - 1), std::min(row + 8, size() - 1));
            const Key key{merged[m_keys[row].fingerprint], m_keys[row].fold};
            fewer.summaryAt(key).add(summary(row));
        }
    });
    return fewer;
}

void SummaryTable::save(CacheWriter& cache) const
{
    cache.addSection(fingerprintSection, m_fingerprints.allLevels());
    std::vector<StoredRow> stored;
    std::vector<Bin> bins;
    for (size_t first = 0; first < size(); first += rowsPerSection) {
        stored.clear();
        bins.clear();
        for (size_t row = first; row < std::min(first + rowsPerSection, size()); ++row) {
            prefetch(std::min(row + 16, size() - 1), std::min(row + 8, size() - 1));
            stored.push_back({m_keys[row], summary(row).filled, summary(row).totals});
            bins.insert(bins.end(), summary(row).bins.begin(), summary(row).bins.end());
        }
        cache.addSection(int(first / rowsPerSection), stored, bins);
    }
}

SummaryTable SummaryTable::load(const CacheFile& cache, size_t features, const Progress& progress)
{
    SummaryTable table(features);
    const auto fingerprints = cache.section(fingerprintSection);
    for (auto levels = fingerprints->array<Level>(0); !levels.empty(); levels = levels.subspan(features))
        table.m_fingerprints.add(levels.first(features));
    for (int key = 0; const auto section = cache.section(key); ++key) {
        progress.check();
        auto bins = section->array<Bin>(1).begin();
        for (const StoredRow& row : section->array<StoredRow>(0)) {
            const auto end = bins + std::popcount(row.filled);
            table.addRow(row.key, &(*table.newSummary() = {row.totals, row.filled, {bins, end}}));
            bins = end;
        }
    }
    return table;
}

}
