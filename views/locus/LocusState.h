#pragma once

#include "model/core/Json.h"

#include <QStringList>

namespace fitcanyon {

/// The user's changes to one track.
struct TrackSettings {
    QString id;
    std::optional<bool> visible;
    int height = 0; ///< 0: its usual one.
    QString color;

    void fields(auto&& field)
    {
        field("id", id);
        field("visible", visible);
        field("height", height);
        field("color", color);
    }
};

enum class RowOrder { Tissue, Clustering, Score };

inline QStringList enumNames(RowOrder)
{
    return {"tissue", "clustering", "score"};
}

/// What the locus view shows. It is saved with the project.
struct LocusState {
    QString locus;
    /// The cell type whose scores, classes and features are shown in full.
    QString cellType;
    QStringList pinned; ///< Ids of score tracks.
    QStringList order; ///< Ids, once the user has moved a track.
    std::vector<TrackSettings> tracks;
    RowOrder rowOrder = RowOrder::Tissue;
    QStringList rowNames; ///< The heatmaps' cell types, unless they go by tissue.
    /// Each a cell type or a tissue group.
    QString differenceOf;
    QString differenceFrom;
    double scaleTop = 1; ///< Shared by all FitCons2 tracks.

    TrackSettings& settingsOf(const QString& id)
    {
        const auto known = std::ranges::find(tracks, id, &TrackSettings::id);
        return known != tracks.end() ? *known : tracks.emplace_back(TrackSettings{id});
    }

    void fields(auto&& field)
    {
        field("locus", locus);
        field("cell_type", cellType);
        field("pinned", pinned);
        field("order", order);
        field("tracks", tracks);
        field("row_order", rowOrder);
        field("row_names", rowNames);
        field("difference_of", differenceOf);
        field("difference_from", differenceFrom);
        field("scale_top", scaleTop);
    }
};

}
