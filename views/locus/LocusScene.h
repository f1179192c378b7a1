#pragma once

#include "views/locus/TrackList.h"

namespace fitcanyon {

/// The locus view as a picture: ideogram and ruler, tracks, legend. The screen and the exports both paint through it.
struct LocusScene {
    static constexpr double ideogramHeight = 20;
    static constexpr double headerHeight = 42;
    static constexpr double trackGap = 4;

    struct Row {
        const LocusTrack* track;
        double top; ///< Below the header.
        double height;
    };

    /// Where a region's bases go in a picture of this width.
    static Viewport viewportFor(int chromosome, double start, double end, double width);

    /// The tracks that are visible at this scale.
    std::vector<Row> rows(const Viewport& view) const;
    double tracksHeight(const Viewport& view) const;
    /// Empty data for a track that has loaded nothing yet.
    const TrackData& dataOf(const LocusTrack& track) const;
    /// A failure becomes the track's `problem`.
    static TrackData load(const LocusTrack& track, const TrackRequest& request);

    void paintHeader(QPainter& painter, const Viewport& view, const Theme& theme) const;
    /// With the painter's origin below the header. Only rows between `top` and `bottom` are painted.
    void paintTracks(QPainter& painter, const Viewport& view, const Theme& theme, double top, double bottom) const;
    std::vector<LegendEntry> legend(const Viewport& view, const Theme& theme) const;

    LocusSources sources;
    Tracks tracks;
    std::map<QString, std::shared_ptr<const TrackData>> loaded;
    bool isExport = false;
};

/// One locus for export, with all of its tracks, however few the window has room for.
class LocusFigure : public Figure {
public:
    LocusFigure(LocusSources sources, LocusState state, const Region& region, QString name = {});

    QString title() const override { return "Locus"; }
    double minimumWidth() const override { return 430; }
    double heightFor(double width, const Progress& progress) const override;
    void paint(QPainter& painter, const QSizeF& size, const Theme& theme, const Progress& progress) const override;
    Table table(const Progress& progress) const override;

private:
    static constexpr double titleHeight = 20;

    /// Loads the tracks for this width, unless they are loaded for it already.
    std::pair<LocusScene, Viewport> sceneFor(double width, const Progress& progress) const;

    Region m_region;
    QString m_name;
    mutable std::mutex m_mutex;
    mutable LocusScene m_scene;
    LocusState m_state;
    mutable Viewport m_view;
    mutable double m_loadedWidth = 0;
};

/// Where a project's locus view opens, if it has no saved state.
Region firstLocus(const Workspace& workspace);

}
