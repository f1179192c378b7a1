#include "views/locus/OverlayTracks.h"

#include "model/core/Limits.h"
#include "model/core/Parallel.h"

#include <numeric>

namespace fitcanyon {
namespace {

/// What variants stand at, and its name: a fitted model's score, or else a ready-made one.
std::pair<ScoresInView, QString> variantScores(const LocusSources& sources)
{
    const auto isNear = [](const TrackRequest& request) { return request.region.length() <= limits::remoteLocus; };
    if (sources.workspace.has(ScoreModel::FitCons))
        return {[scores = sources.integrated](const TrackRequest&) { return scores; }, modelName(ScoreModel::FitCons)};
    if (sources.workspace.has(ScoreModel::Canyon)) {
        const auto inView = [=, data = sources.workspace.data,
                             scores =
                                 sources.workspace.scores(ScoreModel::Canyon, {}, {})](const TrackRequest& request) {
            if (!isNear(request) && !data->remoteSignals().empty())
                return ScoreFunction();
            data->fetchLocus(request.region, request.progress);
            return scores;
        };
        return {inView, modelName(ScoreModel::Canyon)};
    }
    for (const auto& overlay : sources.overlays) {
        const auto inView = [=](const TrackRequest& request) {
            if (!isNear(request) && overlay->bigWig->isRemote())
                return ScoreFunction();
            overlay->bigWig->fetch(request.region, request.progress);
            return overlay->signal;
        };
        if (overlay->isScore && overlay->bigWig && overlay->cellType.isEmpty())
            return {inView, modelName(ScoreModel::FitCons)};
    }
    return {};
}

LocusTrack& addSignal(TrackShelf& shelf, const std::shared_ptr<const OverlayData>& overlay, const QString& subtitle,
                      int height)
{
    const auto load = [overlay](const TrackRequest& request) {
        return overlay->bins(request.region, request.binWidth, request.progress);
    };
    return shelf.add(
        barTrack(load, overlay->isScore ? std::optional(std::pair(0.0, shelf.state().scaleTop)) : std::nullopt),
        "file:" + overlay->name, overlay->name, subtitle, height);
}

/// Ready-made scores of several cell types: a heatmap, and a track for each that is pinned.
void addCellTypeFiles(TrackShelf& shelf, const Project& project, const Overlays& files)
{
    constexpr size_t mostShownInFull = 6;
    std::vector<CellType> cellTypes;
    for (const auto& file : files)
        cellTypes.push_back(project.cellType(file->cellType));
    const auto load = [files](const TrackRequest& request) {
        Bins all(request.region, request.binWidth, request.chromosomeLength, files.size());
        parallelWaits(files.size(), request.progress, [&](size_t row) {
            std::ranges::copy(files[row]->bins(request.region, request.binWidth, request.progress).cells,
                              all.cells.begin() + ptrdiff_t(row * all.columns()));
        });
        return all;
    };
    std::vector<int> indices(files.size());
    std::iota(indices.begin(), indices.end(), 0);
    if (files.size() > 1)
        shelf.addHeatmap(ScoreModel::FitCons, load, cellTypes, indices, "files:*", "Published, by cell type");
    for (size_t i = 0; i < files.size(); ++i) {
        if (files.size() > mostShownInFull
            && !shelf.state().pinned.contains(scoreTrackId(ScoreModel::FitCons, cellTypes[i].name)))
            continue;
        LocusTrack& track = addSignal(shelf, files[i], cellTypes[i].label, 42);
        track.model = ScoreModel::FitCons;
        track.color = trackColorOf(cellTypes, i);
    }
}

}

void addOverlayTracks(TrackShelf& shelf, const LocusSources& sources)
{
    const auto [scores, scoredBy] = variantScores(sources);
    Overlays ofCellTypes;
    for (const auto& overlay : sources.overlays) {
        const QString id = "file:" + overlay->name;
        if (!overlay->problem.isEmpty()) {
            shelf.add(messageTrack(overlay->problem), id, overlay->name, {}, 16);
        } else if (overlay->signal && !overlay->cellType.isEmpty()) {
            ofCellTypes.push_back(overlay);
        } else if (overlay->signal) {
            addSignal(shelf, overlay, {},
                      std::ranges::count(sources.workspace.project.overlays, QString(), &Overlay::cellType) > 12 ? 16
                                                                                                                 : 38);
        } else if (!overlay->items.areBands) {
            const bool isScored = overlay->items.areVariants && scores;
            const double top = scoredBy == modelName(ScoreModel::Canyon) ? 1 : shelf.state().scaleTop;
            shelf
                .add(itemTrack(overlay, scores, top), id, overlay->name,
                     isScored ? "at " + scoredBy + " score" : QString(), isScored ? 42 : 24)
                .readsAllCellTypes = isScored;
        }
    }
    addCellTypeFiles(shelf, sources.workspace.project, ofCellTypes);
}

}
