#pragma once

#include "views/locus/LocusTrack.h"

namespace fitcanyon {

/// What bars, states and heatmaps have in common.
class BinnedTrack : public LocusTrack {
public:
    explicit BinnedTrack(BinLoader loader) : m_loader(std::move(loader)) {}

    TrackData load(const TrackRequest& request) const override { return {m_loader(request)}; }

private:
    BinLoader m_loader;
};

/// The bins that are in view and loaded.
std::pair<size_t, size_t> columnsInView(const Bins& bins, const Viewport& view);

/// Calls `visit(left, right, key)` for each stretch of bins in view that have the same key.
template <class KeyOf, class Visit>
void forEachStretchInView(const Bins& bins, size_t row, const Viewport& view, KeyOf keyOf, Visit visit)
{
    const auto [first, last] = columnsInView(bins, view);
    if (first >= last)
        return;
    const std::span<const Statistics> cells = bins.row(row);
    auto key = keyOf(cells[first]);
    double left = view.clippedX(bins.spanOf(first).start);
    for (size_t column = first + 1; column < last; ++column) {
        if (const auto next = keyOf(cells[column]); next != key) {
            const double right = view.clippedX(bins.spanOf(column).start);
            visit(std::exchange(left, right), right, std::exchange(key, next));
        }
    }
    visit(left, view.clippedX(bins.spanOf(last - 1).end), key);
}

QString describeBin(const Statistics* bin, Position width);

}
