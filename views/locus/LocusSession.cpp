#include "views/locus/LocusSession.h"

#include "model/core/Parallel.h"
#include "model/genome/Locus.h"

namespace fitcanyon {
namespace {

const QString locusStateKey = "locus";
constexpr double fewestBasesInView = 30;

/// Clustering compares the rows over `everywhere`, and the order by score within `range`.
QStringList orderedRows(const RowSource& source, const QStringList& names, RowOrder order, const Regions& everywhere,
                        const Region& range, const Progress& progress)
{
    std::vector<std::pair<float, int>> ranked;
    if (order == RowOrder::Clustering) {
        for (const int row : Dendrogram(scoreDistances(source, everywhere, progress)).order)
            ranked.emplace_back(0, row);
    } else {
        forEachStatistic(source, std::span(&range, 1), progress, [&](size_t, size_t row, const Statistics& own) {
            ranked.emplace_back(own.bases > 0 ? -own.mean() : 1, row);
        });
        std::ranges::sort(ranked);
    }
    QStringList ordered;
    for (const auto& entry : ranked)
        ordered << names[entry.second];
    return ordered;
}

/// What is read remotely is clustered within the range alone.
QStringList orderedCellTypes(const LocusSources& sources, RowOrder order, const Region& range, const Progress& progress)
{
    const Workspace& workspace = sources.workspace;
    QStringList names;
    for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
        const std::vector<int> cellTypes = workspace.has(model) ? workspace.cellTypes(model) : std::vector<int>();
        const QStringList own = workspace.data->namesOf(cellTypes);
        if (std::ranges::all_of(own, [&](const QString& name) { return names.contains(name); }))
            continue;
        if (model == ScoreModel::Canyon)
            workspace.data->fetchLocus(range, progress);
        names << orderedRows(workspace.rows(model, cellTypes), own, order,
                             workspace.scoresEverywhere(model) ? workspace.regionsWithData() : Regions{range}, range,
                             progress);
    }
    if (const CellTypeFiles files(sources.overlays, range, progress.silent()); !files.cellTypes.isEmpty())
        names << orderedRows(files.rows, files.cellTypes, order, {range}, range, progress);
    names.removeDuplicates();
    return names;
}

}

LocusState savedLocusState(const Project& project)
{
    try {
        auto state = fromJson<LocusState>(project.view[locusStateKey]);
        state.scaleTop = state.scaleTop > 0 ? state.scaleTop : 1;
        return state;
    } catch (const Error&) {
        // A view's state is never worth refusing a project for.
        return {};
    }
}

LocusSession::LocusSession(Document* document, QObject* parent)
    : QObject(parent), m_document(document), m_state(savedLocusState(document->project()))
{
    connect(&m_loading, &Job::runningChanged, this, [this] {
        if (!m_loading.isRunning() && m_loadAgain)
            load();
        emit loaded();
    });
    connect(&m_ordering, &Job::failed, document, &Document::failed);
}

void LocusSession::update()
{
    const LocusSources before = m_scene.sources;
    const bool hasGenome = m_document->data() && m_document->data()->genome.size() > 0;
    m_scene.sources = hasGenome ? LocusSources{m_document->workspace(), m_document->overlays(),
                                               m_document->integratedScores(), m_document->link().litNode()}
                                : LocusSources();
    const Project& project = workspace().project;
    if (before.workspace.data != workspace().data || before.workspace.project.treeFit != project.treeFit
        || before.workspace.project.canyonFit != project.canyonFit
        || before.workspace.project.tree.minBits != project.tree.minBits)
        m_binners.clear();
    if (before.workspace.data != workspace().data || before.overlays != m_scene.sources.overlays)
        m_scene.loaded.clear();
    if (!hasGenome) {
        m_loading.cancel();
        m_scene.tracks.clear();
        emit tracksChanged();
        return;
    }
    const bool isNewGenome = !before.workspace.data || before.workspace.data->genome.digest() != genome().digest();
    if (isNewGenome) {
        m_past.clear();
        m_future.clear();
        m_selection.reset();
        m_picked.reset();
        Region region = firstLocus(workspace());
        try {
            region = parseCoordinates(m_state.locus, genome()).value_or(region);
        } catch (const Error&) {
            m_state.locus.clear();
        }
        show(region.chromosome, region.start, region.end);
    }
    rebuild();
}

void LocusSession::rebuild()
{
    m_scene.tracks = makeTracks(m_scene.sources, m_state, m_binners);
    m_loading.cancel();
    load();
    emit tracksChanged();
}

void LocusSession::changeState(const std::function<void(LocusState&)>& change)
{
    change(m_state);
    m_document->setViewState(locusStateKey, toJson(m_state));
    if (isReady())
        rebuild();
}

void LocusSession::moveTrack(const QString& id, const QString& beforeId)
{
    QStringList order;
    for (const auto& track : m_scene.tracks)
        order << track->id;
    if (id == beforeId || !order.removeOne(id))
        return;
    order.insert(order.contains(beforeId) ? order.indexOf(beforeId) : order.size(), id);
    changeState([&](LocusState& state) { state.order = order; });
}

void LocusSession::togglePin(ScoreModel model, const QString& cellType)
{
    changeState([id = scoreTrackId(model, cellType)](LocusState& state) {
        if (!state.pinned.removeOne(id))
            state.pinned << id;
        state.settingsOf(id).visible.reset();
    });
}

void LocusSession::orderRows(RowOrder order)
{
    const auto apply = [this, order](const QStringList& names) {
        changeState([&](LocusState& state) { std::tie(state.rowOrder, state.rowNames) = std::tie(order, names); });
    };
    m_ordering.cancel();
    if (order == RowOrder::Tissue || !isReady())
        return apply({});
    m_ordering.start(
        [sources = m_scene.sources, order, range = m_selection.value_or(m_view.region())](const JobContext& job) {
            return orderedCellTypes(sources, order, range, job.progress.part(0, 1, "Ordering cell types"));
        },
        apply);
}

void LocusSession::show(int chromosome, double start, double end)
{
    const double length = genome().length(chromosome);
    const double span = std::min(std::max(end - start, fewestBasesInView), length);
    const double first =
        std::clamp(span == end - start ? start : std::round((start + end - span) / 2), 0.0, length - span);
    m_view = LocusScene::viewportFor(chromosome, first, first + span, m_width);
    m_state.locus = genome().describe(m_view.region());
    m_document->setViewState(locusStateKey, toJson(m_state));
    load();
    emit viewChanged();
}

void LocusSession::setWidth(double width)
{
    if (std::exchange(m_width, width) != width && isReady())
        show(m_view.chromosome, m_view.start, m_view.end);
}

void LocusSession::goTo(const Region& region)
{
    if (!isReady() || region.isEmpty())
        return;
    m_sinceGesture.invalidate();
    rememberUnlessContinuing();
    m_sinceGesture.invalidate();
    constexpr Position contextOfAFewBases = 60;
    const Region shown = region.length() < fewestBasesInView ? region.around(contextOfAFewBases) : region;
    show(shown.chromosome, shown.start, shown.end);
    if (region.length() == 1)
        pick({region, {}, true});
}

void LocusSession::rememberUnlessContinuing()
{
    // A whole drag, or a run of turns of the wheel, is one step of the history.
    if (!m_sinceGesture.isValid() || m_sinceGesture.elapsed() > 800) {
        m_past.push_back(m_view);
        m_future.clear();
    }
    m_sinceGesture.start();
}

void LocusSession::pan(double bases)
{
    rememberUnlessContinuing();
    show(m_view.chromosome, m_view.start + bases, m_view.end + bases);
}

void LocusSession::zoom(double factor, double fixedPosition)
{
    rememberUnlessContinuing();
    const double scale = std::max(1 / factor, fewestBasesInView / (m_view.end - m_view.start));
    show(m_view.chromosome, std::lerp(fixedPosition, m_view.start, scale), std::lerp(fixedPosition, m_view.end, scale));
}

void LocusSession::go(bool back)
{
    if (!canGo(back))
        return;
    std::vector<Viewport>& from = back ? m_past : m_future;
    const Viewport target = from.back();
    from.pop_back();
    (back ? m_future : m_past).push_back(m_view);
    m_sinceGesture.invalidate();
    show(target.chromosome, target.start, target.end);
}

void LocusSession::select(const std::optional<Region>& range)
{
    m_selection = range;
    emit selectionChanged();
}

void LocusSession::pick(const PickedBase& base)
{
    m_picked = base;
    if (!base.cellType.isEmpty() && base.cellType != m_state.cellType)
        changeState([&](LocusState& state) { state.cellType = base.cellType; });
    emit pickChanged();
}

void LocusSession::load()
{
    // During a drag, a load that has just begun is left to finish; otherwise none ever would.
    m_loadAgain = m_loading.isRunning() && m_sinceLoadStart.elapsed() < 120 && m_sinceGesture.isValid();
    if (m_loadAgain || !isReady())
        return;
    m_sinceLoadStart.start();
    Tracks wanted = m_scene.tracks;
    std::erase_if(wanted,
                  [&](const auto& track) { return !track->visible || m_view.basesPerUnit() > track->coarsestScale; });
    // Tracks that read one cell type come first; those that read all take longest.
    const auto costly =
        std::ranges::stable_partition(wanted, [](const auto& track) { return !track->readsAllCellTypes; });
    const Region region = m_view.region();
    const Position margin = region.length() / 8;
    const Region padded = Region{region.chromosome, region.start - margin,
                                 Position(std::min<int64_t>(int64_t(region.end) + margin, INT32_MAX))}
                              .clippedTo(genome().whole(region.chromosome));

    m_loading.start(
        [this, wanted, cheap = wanted.size() - costly.size(), padded, width = m_view.binWidth(),
         length = genome().length(region.chromosome)](const JobContext& job) {
            const auto loadTrack = [&](size_t index) {
                const auto deliver = [&](TrackData data) {
                    job.post(
                        [this, id = wanted[index]->id, shared = std::make_shared<const TrackData>(std::move(data))] {
                            m_scene.loaded[id] = shared;
                            emit loaded();
                        });
                };
                deliver(LocusScene::load(
                    *wanted[index],
                    {padded, width, length, job.progress.silent(), [&](const Bins& bins) { deliver({bins}); }}));
            };
            parallelFor(cheap, job.progress, loadTrack);
            for (size_t index = cheap; index < wanted.size(); ++index)
                loadTrack(index);
            return true;
        },
        [](bool) {});
}

}
