#include "views/locus/LocusScene.h"

#include "model/core/Text.h"
#include "model/genome/Locus.h"

namespace fitcanyon {
namespace {

QString rulerLabel(double position, double step)
{
    return step >= 1e6 ? formatCount(position / 1e6) + " Mb"
        : step >= 1e3  ? formatCount(position / 1e3) + " kb"
                       : formatCount(position);
}

void paintRuler(QPainter& painter, const Viewport& view, const Theme& theme)
{
    const QFont font = figureFont(false, 10);
    const double y = LocusScene::headerHeight - 2;
    painter.fillRect(QRectF(view.left, y, view.width, 1), theme.faint);
    const double step = std::max(roundStep((textWidth(formatCount(view.end), font) + 26) * view.basesPerUnit()), 1.0);
    for (auto tick = int64_t(std::ceil(view.start / step)); double(tick) * step - 0.5 <= view.end; ++tick) {
        // Users count from 1, so base n is the one that ends at n.
        const double x = view.x(double(tick) * step - 0.5);
        const QString label = rulerLabel(double(tick) * step, step);
        const double half = textWidth(label, font) / 2;
        if (x < view.left)
            continue;
        painter.fillRect(QRectF(x - 0.5, y - 4, 1, 4), theme.faint);
        if (x - half >= view.left - 6 && x + half <= view.left + view.width + 6)
            paintText(painter, {x, y - 17, 0, 12}, Qt::AlignHCenter, label, theme.text, font);
    }
}

/// Gene tables lack the named loci, so the one that best fills the view is marked on the ruler. Returns its name.
QString markNamedLocus(QPainter& painter, const Viewport& view, const Genome& genome, const Theme& theme)
{
    const Region shown = view.region();
    const auto fit = [&](const NamedRegion& locus) {
        return locus.region.overlaps(shown)
            ? double(locus.region.clippedTo(shown).length()) / std::max(locus.region.length(), shown.length())
            : 0;
    };
    const std::vector<NamedRegion> loci = namedLoci(genome);
    const auto best = std::ranges::max_element(loci, {}, fit);
    if (best == loci.end() || fit(*best) == 0 || best->region.length() < view.basesPerUnit() / 4
        || best->region.length() / 10 > shown.length())
        return {};
    const double left = view.clippedX(best->region.start);
    painter.fillRect(
        QRectF(left, LocusScene::headerHeight - 3, std::max(view.clippedX(best->region.end) - left, 3.0), 3),
        theme.highlight);
    return best->name;
}

void paintIdeogram(QPainter& painter, const Viewport& view, const LocusSources& sources, const Theme& theme)
{
    const Region whole = sources.workspace.data->genome.whole(view.chromosome);
    const Viewport all{view.chromosome, 0, double(whole.end), view.left, view.width};
    const QRectF bar(view.left, 5, view.width, 10);
    painter.fillRect(bar, theme.faded(theme.text, 0.08));
    for (const auto& overlay : sources.overlays) {
        const Items& bands = overlay->items;
        for (auto [index, last] = bands.areBands ? bands.near(whole) : std::pair<size_t, size_t>(); index < last;
             ++index) {
            const QString stain = bands.detail(index);
            const QColor fill = stain == "acen"
                ? QColor(0xC0504D)
                : theme.faded(theme.text,
                              stain.startsWith("gpos") ? 0.1 + 0.006 * stain.mid(4).toInt()
                                  : stain == "gneg"    ? 0.04
                                                       : 0.3);
            painter.fillRect(QRectF(QPointF(all.x(bands.regions[index].start), bar.top()),
                                    QPointF(all.x(bands.regions[index].end), bar.bottom())),
                             fill);
        }
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme.faint, 0.8));
    painter.drawRect(bar);
    painter.setPen(QPen(theme.highlight, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(
        QRectF(all.x(view.start), bar.top() - 2, std::max(all.x(view.end) - all.x(view.start), 1.0), bar.height() + 4));
}

/// Labels get up to two fifths of a figure. A heatmap whose rows' titles need more falls back on names and groups.
Viewport withRoomForLabels(const LocusScene& scene, Viewport view)
{
    const double right = view.left + view.width;
    for (const LocusScene::Row& row : scene.rows(view)) {
        const double wanted = std::ceil(row.track->labelWidthInFigure() + 1);
        if (wanted <= 0.4 * right || !row.track->isHeatmap)
            view.left = std::max(view.left, std::min(wanted, std::floor(0.4 * right)));
    }
    view.width = right - view.left;
    return view;
}

}

Viewport LocusScene::viewportFor(int chromosome, double start, double end, double width)
{
    const double labels = std::round(std::clamp(0.23 * width, 140.0, 240.0));
    return {chromosome, start, end, labels, std::max(width - labels - 8, 10.0)};
}

std::vector<LocusScene::Row> LocusScene::rows(const Viewport& view) const
{
    std::vector<Row> shown;
    double top = trackGap;
    for (const auto& track : tracks) {
        if (!track->visible || view.basesPerUnit() > track->coarsestScale)
            continue;
        shown.push_back({track.get(), top, isExport ? track->heightInFigure(view) : track->height});
        top += shown.back().height + trackGap;
    }
    return shown;
}

double LocusScene::tracksHeight(const Viewport& view) const
{
    const std::vector<Row> shown = rows(view);
    return shown.empty() ? 0 : shown.back().top + shown.back().height + trackGap;
}

const TrackData& LocusScene::dataOf(const LocusTrack& track) const
{
    static const TrackData nothing{{{-1, 0, 0}, 1, 0, 0}};
    const auto data = loaded.find(track.id);
    return data == loaded.end() ? nothing : *data->second;
}

TrackData LocusScene::load(const LocusTrack& track, const TrackRequest& request)
{
    try {
        return track.load(request);
    } catch (const Error& error) {
        return {.bins = request.emptyBins(), .problem = error.message()};
    }
}

void LocusScene::paintHeader(QPainter& painter, const Viewport& view, const Theme& theme) const
{
    const Dataset& data = *sources.workspace.data;
    const QString assembly = data.simulated ? "simulated" : data.genome.assembly();
    const QString name = data.genome.name(view.chromosome) + (assembly.isEmpty() ? QString() : " (" + assembly + ")");
    paintText(painter, {6, 0, 0, ideogramHeight}, Qt::AlignLeft, elided(name, view.left - 12, figureFont(true, 11)),
              theme.text, figureFont(true, 11));
    paintText(painter, {6, ideogramHeight, 0, 18}, Qt::AlignLeft, formatBases(view.end - view.start), theme.faint,
              figureFont(false, 11));
    paintIdeogram(painter, view, sources, theme);
    paintRuler(painter, view, theme);
    const double room = view.left - 76;
    paintText(painter, {66, ideogramHeight, room, 18}, Qt::AlignRight,
              elided(markNamedLocus(painter, view, data.genome, theme), room, figureFont(false, 11)), theme.highlight,
              figureFont(false, 11));
}

void LocusScene::paintTracks(QPainter& painter, const Viewport& view, const Theme& theme, double top,
                             double bottom) const
{
    for (const auto& [track, y, height] : rows(view)) {
        if (y > bottom || y + height + trackGap < top)
            continue;
        const TrackCanvas canvas{painter, theme, view, {view.left, y, view.width, height}, {0, y, view.left, height},
                                 isExport};
        painter.fillRect(QRectF(0, y + height + 1, view.left + view.width, isExport ? 0.5 : 1),
                         theme.faded(theme.line, 0.6));
        track->paintLabel(canvas);
        const TrackData& data = dataOf(*track);
        data.problem.isEmpty() ? track->paint(canvas, data) : messageTrack(data.problem)->paint(canvas, data);
    }
}

std::vector<LegendEntry> LocusScene::legend(const Viewport& view, const Theme& theme) const
{
    std::vector<std::pair<QString, LegendEntry>> all;
    QHash<QString, QSet<QString>> tracksByName;
    QHash<QString, QSet<QRgb>> colorsByName;
    for (const Row& row : rows(view)) {
        for (const LegendEntry& entry : row.track->legend(dataOf(*row.track), theme)) {
            all.emplace_back(row.track->title, entry);
            tracksByName[entry.name] << row.track->title;
            colorsByName[entry.name] << entry.color.rgb();
        }
    }
    std::vector<LegendEntry> entries;
    QSet<QString> named;
    for (auto& [track, entry] : all) {
        // Two features may each have a level called "high".
        if (tracksByName[entry.name].size() > 1 && colorsByName[entry.name].size() > 1)
            entry.name.prepend(track + ' ');
        if (!named.contains(entry.name))
            entries.push_back(entry);
        named << entry.name;
    }
    return entries;
}

LocusFigure::LocusFigure(LocusSources sources, LocusState state, const Region& region, QString name)
    : m_region(region),
      m_name(std::move(name)),
      m_scene{.sources = std::move(sources), .isExport = true},
      m_state(std::move(state))
{
}

std::pair<LocusScene, Viewport> LocusFigure::sceneFor(double width, const Progress& progress) const
{
    const std::lock_guard lock(m_mutex);
    if (m_loadedWidth == width)
        return {m_scene, m_view};
    m_loadedWidth = 0;
    LocusSources& sources = m_scene.sources;
    if (!sources.integrated && sources.workspace.has(ScoreModel::FitCons))
        sources.integrated = sources.workspace.scores(ScoreModel::FitCons, {}, progress.silent());
    Binners binners;
    m_scene.tracks = makeTracks(sources, m_state, binners);
    // A hint for the user has no place in a figure.
    std::erase_if(m_scene.tracks, [&](const auto& track) {
        return track->id == "genes" && sources.workspace.data->genes->transcripts().empty();
    });
    const Viewport view = m_view =
        withRoomForLabels(m_scene, LocusScene::viewportFor(m_region.chromosome, m_region.start, m_region.end, width));
    const std::vector<LocusScene::Row> rows = m_scene.rows(view);
    // At most 900 columns, which print resolves and which keep a file with 115 cell types small.
    const Position binWidth = std::max(view.binWidth(), (m_region.length() + 899) / 900);
    for (size_t i = 0; i < rows.size(); ++i) {
        progress.report(double(i) / double(rows.size()));
        const TrackRequest request{m_region, binWidth, sources.workspace.data->genome.length(m_region.chromosome),
                                   progress.silent()};
        m_scene.loaded[rows[i].track->id] = std::make_shared<TrackData>(LocusScene::load(*rows[i].track, request));
    }
    m_loadedWidth = width;
    return {m_scene, view};
}

double LocusFigure::heightFor(double width, const Progress& progress) const
{
    const auto [scene, view] = sceneFor(width, progress);
    return titleHeight + LocusScene::headerHeight + scene.tracksHeight(view)
        + paintLegend(nullptr, {}, width - 12, scene.legend(view, Theme::light()), Theme::light()) + 4;
}

void LocusFigure::paint(QPainter& painter, const QSizeF& size, const Theme& theme, const Progress& progress) const
{
    const auto [scene, view] = sceneFor(size.width(), progress);
    const QString heading =
        (m_name.isEmpty() ? QString() : m_name + ", ") + scene.sources.workspace.data->genome.describe(m_region);
    paintText(painter, {6, 0, 0, titleHeight}, Qt::AlignLeft, elided(heading, size.width() - 12, figureFont(true)),
              theme.text, figureFont(true));
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.translate(0, titleHeight);
    scene.paintHeader(painter, view, theme);
    painter.translate(0, LocusScene::headerHeight);
    scene.paintTracks(painter, view, theme, 0, INFINITY);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLegend(&painter, {6, scene.tracksHeight(view) + 2}, size.width() - 12, scene.legend(view, theme), theme);
}

Table LocusFigure::table(const Progress& progress) const
{
    const auto [scene, view] = sceneFor(m_loadedWidth > 0 ? m_loadedWidth : 900, progress);
    Table table{{"chromosome", "start", "end"}, {}};
    for (const LocusScene::Row& row : scene.rows(view)) {
        const Bins& bins = scene.dataOf(*row.track).bins;
        for (size_t column = table.rows.size(); bins.rows() > 0 && column < bins.columns(); ++column)
            table.rows.push_back({scene.sources.workspace.data->genome.name(view.chromosome), bins.spanOf(column).start,
                                  bins.spanOf(column).end});
        for (size_t index = 0; index < bins.rows(); ++index) {
            const QString name = row.track->rowNames().value(qsizetype(index)).trimmed();
            table.columns << row.track->columnsOf(name, bins.width);
            for (size_t column = 0; column < bins.columns(); ++column)
                table.rows[column] << row.track->cellsOf(bins.row(index)[column], bins.width);
        }
    }
    return table;
}

Region firstLocus(const Workspace& workspace)
{
    const Dataset& data = *workspace.data;
    const Regions withData = workspace.regionsWithData();
    const auto hasData = [&](int chromosome) {
        return withData.empty() || std::ranges::count(withData, chromosome, &Region::chromosome) > 0;
    };
    for (const NamedRegion& locus : namedLoci(data.genome)) {
        if (hasData(locus.region.chromosome))
            return locus.region;
    }
    for (const Transcript& transcript : data.genes->transcripts()) {
        if (transcript.isCoding() && hasData(transcript.region.chromosome))
            return transcript.region.around(2 * transcript.region.length())
                .clippedTo(data.genome.whole(transcript.region.chromosome));
    }
    return withData.empty() ? data.genome.whole(0) : withData.front();
}

}
