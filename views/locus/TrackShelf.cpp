#include "views/locus/TrackShelf.h"

#include "model/scores/Colors.h"

namespace fitcanyon {

LocusTrack& TrackShelf::add(std::unique_ptr<LocusTrack> track, const QString& id, const QString& title,
                            const QString& subtitle, int height)
{
    std::tie(track->id, track->title, track->subtitle, track->height) = std::tie(id, title, subtitle, height);
    return *m_tracks.emplace_back(std::move(track));
}

LocusTrack& TrackShelf::addHeatmap(ScoreModel model, const BinLoader& loader, const std::vector<CellType>& all,
                                   const std::vector<int>& cellTypes, const QString& id, const QString& title)
{
    std::vector<HeatmapRow> rows;
    for (const int index : cellTypes)
        rows.push_back({rows.size(), all[index], cellTypeColor(all, index)});
    if (m_state.rowOrder == RowOrder::Tissue)
        std::ranges::stable_sort(rows, {}, [](const HeatmapRow& row) { return row.cellType.group; });
    else
        std::ranges::stable_sort(
            rows, {}, [&](const HeatmapRow& row) { return size_t(m_state.rowNames.indexOf(row.cellType.name)); });
    const int count = int(rows.size());
    LocusTrack& track = add(heatmapTrack(loader, rows, topOf(model), model == ScoreModel::FitCons), id, title, {},
                            18 + count * (count <= 22 ? 12 : std::max(250 / count, 1)));
    track.model = model;
    track.isHeatmap = track.readsAllCellTypes = true;
    return track;
}

Tracks TrackShelf::inUsersOrder()
{
    // A track that the user has not placed stays after the one that it follows by default.
    std::vector<std::pair<qsizetype, std::shared_ptr<const LocusTrack>>> placed;
    for (std::unique_ptr<LocusTrack>& track : m_tracks) {
        if (const auto own = std::ranges::find(m_state.tracks, track->id, &TrackSettings::id);
            own != m_state.tracks.end()) {
            track->visible = own->visible.value_or(track->visible);
            track->height = own->height > 0 ? std::clamp(own->height, 12, 4000) : track->height;
            track->color = own->color.isEmpty() ? track->color : QColor(own->color);
        }
        const qsizetype place = m_state.order.indexOf(track->id);
        placed.emplace_back(place >= 0 || placed.empty() ? place : placed.back().first, std::move(track));
    }
    std::ranges::stable_sort(placed, {}, [](const auto& entry) { return entry.first; });
    Tracks tracks;
    for (const auto& entry : placed)
        tracks.push_back(entry.second);
    return tracks;
}

QColor trackColorOf(const std::vector<CellType>& all, size_t index)
{
    // Black, Roadmap's colour for cell lines, would vanish in the dark theme.
    const Rgb color = cellTypeColor(all, index);
    return color == 0 ? 0x707070 : color;
}

}
