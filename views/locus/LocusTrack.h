#pragma once

#include "model/explore/Overlays.h"
#include "model/scores/Workspace.h"
#include "views/figures/Figure.h"

namespace fitcanyon {

/// A stretch of a chromosome, laid across a range of x. It may start and end within a base.
struct Viewport {
    int chromosome = 0;
    double start = 0;
    double end = 1;
    double left = 0;
    double width = 1;

    double basesPerUnit() const { return (end - start) / width; }
    double x(double position) const { return left + (position - start) / basesPerUnit(); }
    /// Within the range of x, since clipping is lost in SVG.
    double clippedX(double position) const { return std::clamp(x(position), left, left + width); }
    double position(double at) const { return start + (at - left) * basesPerUnit(); }
    Region region() const { return {chromosome, Position(std::floor(start + 1e-6)), Position(std::ceil(end - 1e-6))}; }
    /// No bin is narrower than a pixel, so none can vanish.
    Position binWidth() const { return std::max(Position(std::ceil(basesPerUnit() - 1e-9)), 1); }
};

/// What a track has loaded for some region. It is painted, stretched if need be, until something better arrives.
struct TrackData {
    Bins bins;
    std::string sequence; ///< From the start of bins.region.
    std::vector<std::pair<size_t, float>> items; ///< Indices, with scores.
    struct Codon {
        std::vector<Position> bases;
        int number;
        QChar aminoAcid;
    };
    std::vector<Codon> codons;
    QString problem;
};

struct TrackRequest {
    Region region;
    Position binWidth;
    Position chromosomeLength;
    Progress progress;
    std::function<void(const Bins&)> partial = {};

    Bins emptyBins() const { return {region, binWidth, chromosomeLength, 0}; }
};

struct TrackCanvas {
    QPainter& painter;
    const Theme& theme;
    const Viewport& view;
    QRectF area;
    QRectF label;
    bool isExport;
};

/// One row of the locus view. Tracks do not change once made, so they load on any thread.
class LocusTrack {
public:
    LocusTrack() = default;
    virtual ~LocusTrack() = default;
    Q_DISABLE_COPY_MOVE(LocusTrack)

    virtual TrackData load(const TrackRequest& request) const { return {request.emptyBins()}; }
    virtual void paint(const TrackCanvas& canvas, const TrackData& data) const = 0;
    virtual void paintLabel(const TrackCanvas& canvas) const;
    /// A figure has no tooltips and cannot be zoomed, so it gives a track the room that it asks for.
    virtual double labelWidthInFigure() const;
    virtual double heightInFigure(const Viewport& /*view*/) const { return height; }
    /// `depth` runs from 0 at the track's top to 1 at its bottom.
    virtual QString describe(const TrackData& data, const Viewport& view, double position, double depth) const = 0;
    virtual QString cellTypeAt(double /*depth*/) const { return cellType; }
    virtual std::vector<LegendEntry> legend(const TrackData& /*data*/, const Theme& /*theme*/) const { return {}; }
    /// What each row of its bins is, for the table behind a figure.
    virtual QStringList rowNames() const { return {title + ' ' + subtitle}; }
    /// The table's columns for one such row, and their cells for one bin.
    virtual QStringList columnsOf(const QString& name, Position binWidth) const
    {
        return binWidth > 1 ? QStringList{name + " mean", name + " highest"} : QStringList{name};
    }
    virtual QVariantList cellsOf(const Statistics& bin, Position binWidth) const
    {
        return binWidth > 1 ? QVariantList{bin.mean(), bin.highest} : QVariantList{bin.mean()};
    }

    QColor colorOr(const QColor& usual) const { return color.isValid() ? color : usual; }

    QString id;
    QString title;
    QString subtitle;
    QString cellType;
    std::optional<ScoreModel> model;
    int height = 16;
    QColor color;
    bool visible = true;
    bool isHeatmap = false;
    bool readsAllCellTypes = false;
    /// Zoomed out past this many bases a pixel, it has nothing to show and takes no room.
    double coarsestScale = INFINITY;

private:
    struct Label {
        QString first;
        QFont font;
        QString second;
        double margins;
    };

    Label label() const;
};

using BinLoader = std::function<Bins(const TrackRequest&)>;

/// Bars of the mean, before paler ones of the maximum. Without a range, it follows the data in view.
std::unique_ptr<LocusTrack> barTrack(BinLoader loader, std::optional<std::pair<double, double>> range);

struct HeatmapRow {
    size_t source; ///< Its row in the bins.
    CellType cellType;
    QColor color;
};
std::unique_ptr<LocusTrack> heatmapTrack(BinLoader loader, std::vector<HeatmapRow> rows, double top, bool rootScale);

/// Values are indices into `states`. With `showsRare`, a pixel shows its last state in full however little of it there
/// is.
std::unique_ptr<LocusTrack> stateTrack(BinLoader loader, std::vector<LegendEntry> states, bool showsRare);

std::unique_ptr<LocusTrack> geneTrack(std::shared_ptr<const Dataset> data);
std::unique_ptr<LocusTrack> sequenceTrack(std::shared_ptr<const Dataset> data);
/// The scores that can be had for a view, if any.
using ScoresInView = std::function<ScoreFunction(const TrackRequest&)>;

/// Variants stand at their score; regions are boxes.
std::unique_ptr<LocusTrack> itemTrack(std::shared_ptr<const OverlayData> overlay, ScoresInView scores, double top);
/// A line of text where a track cannot be.
std::unique_ptr<LocusTrack> messageTrack(const QString& message);

/// The labels of a track's scale, at the right of its label.
void paintScale(const TrackCanvas& canvas, double low, double high);

}
