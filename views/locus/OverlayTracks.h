#pragma once

#include "views/locus/TrackShelf.h"

namespace fitcanyon {

/// The files that are shown but not fitted: variants, regions, signals and ready-made scores.
void addOverlayTracks(TrackShelf& shelf, const LocusSources& sources);

}
