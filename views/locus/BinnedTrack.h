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
    for (size_t start = first, end = first + 1; start < last; start = end++) {
        const auto key = keyOf(bins.row(row)[start]);
        while (end < last && keyOf(bins.row(row)[end]) == key)
            ++end;
        visit(view.clippedX(bins.spanOf(start).start), view.clippedX(bins.spanOf(end - 1).end), key);
    }
}

QString describeBin(const Statistics* bin, Position width);

}
