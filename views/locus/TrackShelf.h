#pragma once

#include "views/locus/TrackList.h"

namespace fitcanyon {

/// Collects tracks in their usual order, and then applies the user's order and settings.
class TrackShelf {
public:
    explicit TrackShelf(const LocusState& state) : m_state(state) {}

    const LocusState& state() const { return m_state; }
    double topOf(ScoreModel model) const { return model == ScoreModel::FitCons ? m_state.scaleTop : 1; }

    LocusTrack& add(std::unique_ptr<LocusTrack> track, const QString& id, const QString& title, const QString& subtitle,
                    int height);
    /// The loader's rows are `cellTypes`, which are indices into `all`.
    LocusTrack& addHeatmap(ScoreModel model, const BinLoader& loader, const std::vector<CellType>& all,
                           const std::vector<int>& cellTypes, const QString& id, const QString& title);
    Tracks inUsersOrder();

protected:
    const LocusState& m_state;

private:
    std::vector<std::unique_ptr<LocusTrack>> m_tracks;
};

QColor trackColorOf(const std::vector<CellType>& all, size_t index);

}
