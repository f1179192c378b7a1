#pragma once

#include "model/scores/RowSource.h"

#include <QCache>

#include <mutex>

namespace fitcanyon {

/// Rows of values reduced to equal bins, about one for each pixel. Bins start at multiples of their width, so a pan
/// does not change them.
struct Bins {
    Bins() = default;
    /// Empty bins over at least `wanted`, but not past `chromosomeLength`.
    Bins(const Region& wanted, Position width, Position chromosomeLength, size_t rows);

    size_t columns() const { return region.isEmpty() ? 0 : size_t((region.length() - 1) / width) + 1; }
    size_t rows() const { return cells.empty() ? 0 : cells.size() / columns(); }
    std::span<const Statistics> row(size_t index) const
    {
        return std::span(cells).subspan(index * columns(), columns());
    }
    Span spanOf(size_t column) const
    {
        return {region.start + Position(column) * width,
                std::min(region.start + Position(column + 1) * width, region.end)};
    }
    /// Null outside the region.
    const Statistics* at(size_t row, Position position) const;

    /// `runs` start at `start`, within the region.
    void add(size_t row, Position start, const ValueRuns& runs);
    /// Spreads the statistics of a span over the bins that it overlaps.
    void add(size_t row, Span span, const Statistics& statistics);

    Region region;
    Position width = 1;
    /// Bins from here on are still to come: they are not known to be empty.
    Position loadedUpTo = INT32_MAX;
    std::vector<Statistics> cells;
};

class BigWigSignal;

/// One row, from the file's own zoom levels where it has one fine enough. It fetches what it needs of a remote file.
Bins binsOfBigWig(const BigWigSignal& file, const Region& region, Position width, Position chromosomeLength,
                  const Progress& progress);

/// Bins a RowSource at any scale. Wide views are put together from coarse tiles, which it keeps. Safe for any thread.
class Binner {
public:
    explicit Binner(RowSource source) : m_source(std::move(source)) {}

    /// A load that takes long calls `partial` now and then, with the columns that are ready.
    Bins load(const Region& region, Position width, Position chromosomeLength, const Progress& progress,
              const std::function<void(const Bins&)>& partial = {}) const;

private:
    std::shared_ptr<const Bins> tile(const Region& region, const Progress& progress) const;

    RowSource m_source;
    mutable std::mutex m_mutex;
    mutable QCache<std::pair<int, Position>, std::shared_ptr<const Bins>> m_tiles{100 << 20};
};

}
