#include "model/tree/NodeRows.h"

#include "model/core/Parallel.h"
#include "model/core/Vectorised.h"

namespace fitcanyon {

NodeRows::NodeRows(const SummaryTable& table, std::vector<uint32_t>& order) : m_table(&table)
{
    std::array<size_t, foldCount> counts{};
    for (const SummaryTable::Key& key : table.keys())
        ++counts[key.fold];
    order.resize(table.size());
    size_t start = 0;
    for (int fold = 0; fold < foldCount; ++fold) {
        m_folds[fold] = std::span(order).subspan(start, counts[fold]);
        start += std::exchange(counts[fold], 0);
    }
    for (uint32_t row = 0; const SummaryTable::Key& key : table.keys())
        m_folds[key.fold][counts[key.fold]++] = row++;
}

size_t NodeRows::size() const
{
    size_t count = 0;
    for (const auto& rows : m_folds)
        count += rows.size();
    return count;
}

void NodeRows::forEachFold(const Progress& progress, const std::function<void(size_t)>& task) const
{
    constexpr size_t fewestWorthThreads = 4000;
    if (size() >= fewestWorthThreads)
        return parallelFor(foldCount, progress, task);
    for (size_t fold = 0; fold < foldCount; ++fold)
        task(fold);
}

std::array<NodeRows, 2> NodeRows::divide(int feature, const std::array<bool, 256>& isHigh) const
{
    std::array sides{*this, *this};
    forEachFold({}, [&](size_t fold) {
        const std::span<uint32_t> rows = m_folds[fold];
        // A stable partition without a branch, so that the rows' levels are fetched from memory side by side.
        const auto low = std::make_unique_for_overwrite<uint32_t[]>(rows.size());
        size_t highCount = 0;
        for (size_t i = 0; i < rows.size(); ++i) {
            const uint32_t row = rows[highCount] = low[i - highCount] = rows[i];
            highCount += isHigh[m_table->fingerprintOf(row)[feature]];
        }
        std::ranges::copy_n(low.get(), ptrdiff_t(rows.size() - highCount), rows.begin() + ptrdiff_t(highCount));
        sides[0].m_folds[fold] = rows.first(highCount);
        sides[1].m_folds[fold] = rows.subspan(highCount);
    });
    return sides;
}

Histograms NodeRows::histograms(const std::vector<FeatureLevels>& features, const std::vector<std::vector<int>>& groups,
                                const Progress& progress) const
{
    // Each group has a cell for every combination of its features' levels.
    Histograms result(features.size());
    std::vector<size_t> firstCell{0};
    for (const std::vector<int>& group : groups) {
        size_t combinations = 1;
        for (const int feature : group) {
            result[feature].resize(features[feature].levels.size() + 1);
            combinations *= result[feature].size();
        }
        firstCell.push_back(firstCell.back() + combinations);
    }
    const auto sumFold = [&](size_t fold) {
        std::vector<std::unique_ptr<Summary>> cells(firstCell.back());
        const std::span<const uint32_t> rows = m_folds[fold];
        for (size_t i = 0; i < rows.size(); ++i) {
            if (i % 65536 == 65535)
                progress.check();
            m_table->prefetch(rows[std::min(i + 12, rows.size() - 1)], rows[std::min(i + 6, rows.size() - 1)]);
            const std::span<const Level> levels = m_table->fingerprintOf(rows[i]);
            for (size_t group = 0; group < groups.size(); ++group) {
                size_t combination = 0;
                for (const int feature : groups[group])
                    combination = combination * result[feature].size() + levels[feature];
                std::unique_ptr<Summary>& cell = cells[firstCell[group] + combination];
                if (!cell) [[unlikely]]
                    cell = std::make_unique<Summary>();
                cell->add(m_table->summary(rows[i]));
            }
        }
        for (size_t group = 0; group < groups.size(); ++group) {
            for (size_t cell = firstCell[group]; cell < firstCell[group + 1]; ++cell) {
                size_t combination = cell - firstCell[group];
                for (auto feature = groups[group].rbegin(); cells[cell] && feature != groups[group].rend(); ++feature) {
                    result[*feature][combination % result[*feature].size()][fold].add(*cells[cell]);
                    combination /= result[*feature].size();
                }
            }
        }
    };
    forEachFold(progress, [&](size_t fold) { vectorised([&] { sumFold(fold); }); });
    return result;
}

}
