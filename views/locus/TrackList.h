#pragma once

#include "views/locus/LocusState.h"
#include "views/locus/LocusTrack.h"

namespace fitcanyon {

/// All that the locus view draws from.
struct LocusSources {
    Workspace workspace;
    Overlays overlays;
    ScoreFunction integrated; ///< Empty while it is being computed.
    std::optional<QString> litNode; ///< The path of the node whose bases are highlighted.
};

using Tracks = std::vector<std::shared_ptr<const LocusTrack>>;
/// By track id. They keep zoomed-out tiles, so they are worth carrying over while the fits and the data stay the same.
using Binners = std::map<QString, std::shared_ptr<Binner>>;

inline const QString highlightTrackId = "highlight";
QString scoreTrackId(ScoreModel model, const QString& cellType);

/// Every track that the project can show, visible or not, in the user's order. Binners that none of them uses are
/// dropped.
Tracks makeTracks(const LocusSources& sources, const LocusState& state, Binners& binners);

/// The cell type that is shown in full: the state's, or else the first that a model scores. -1 in a project without
/// any.
int focusedCellType(const Workspace& workspace, const LocusState& state);

}
