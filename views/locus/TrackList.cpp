#include "views/locus/TrackList.h"

#include "model/explore/ItemScores.h"
#include "model/features/GeneFeatures.h"
#include "model/tree/Rules.h"
#include "views/locus/OverlayTracks.h"

namespace fitcanyon {
namespace {

/// The mean of the first `count` rows, less the mean of the others.
ScoreFunction differenceOf(const RowSource& source, size_t count)
{
    return [source, count](const Region& region) {
        ValueRuns sum{{region.end, 0}};
        source.read(region, [&](size_t row, const ValueRuns& runs) {
            const float weight = row < count ? 1 / float(count) : -1 / float(source.rows - count);
            forEachJointRun(region.start, std::exchange(sum, {}), runs,
                            [&](Position, Position end, float before, float score) {
                                appendRun(sum, end, before + weight * score);
                            });
        });
        // Equal scores must cancel exactly.
        for (Run<float>& run : sum)
            run.value = std::abs(run.value) < 1e-5F ? 0 : run.value;
        return sum;
    };
}

class TrackMaker : TrackShelf {
public:
    TrackMaker(const LocusSources& sources, const LocusState& state, Binners& binners)
        : TrackShelf(state),
          m_sources(sources),
          m_workspace(sources.workspace),
          m_data(*m_workspace.data),
          m_earlier(std::exchange(binners, {})),
          m_binners(binners),
          m_focus(focusedCellType(m_workspace, state)),
          m_scorer(m_workspace.has(ScoreModel::FitCons) ? m_workspace.fitConsScorer() : nullptr)
    {
    }

    Tracks make()
    {
        addGenes();
        addOverlayTracks(*this, m_sources);
        addHighlight();
        for (const ScoreModel model : {ScoreModel::FitCons, ScoreModel::Canyon}) {
            if (m_workspace.has(model))
                addScores(model);
        }
        if (m_scorer)
            addClasses();
        for (const Feature& feature : m_data.features)
            addFeature(feature);
        return inUsersOrder();
    }

private:
    BinLoader binned(const QString& key, const std::function<RowSource()>& source)
    {
        const auto binner = m_binners[key] =
            m_earlier.contains(key) ? m_earlier[key] : std::make_shared<Binner>(source());
        return [binner](const TrackRequest& request) {
            return binner->load(request.region, request.binWidth, request.chromosomeLength, request.progress,
                                request.partial);
        };
    }

    BinLoader binned(const QString& key, const ScoreFunction& scores)
    {
        return binned(key, [&] { return RowSource::of({scores}); });
    }
    QString focusName() const { return m_focus < 0 ? QString() : m_data.cellTypes[m_focus].name; }
    RowSource rowsOf(ScoreModel model, const std::vector<int>& cellTypes) const
    {
        return model == ScoreModel::FitCons ? scoreRows(m_scorer, cellTypes) : m_workspace.rows(model, cellTypes);
    }
    ScoreFunction overallScores(ScoreModel model) const
    {
        return model == ScoreModel::FitCons ? m_sources.integrated : m_workspace.scores(model, {}, {});
    }

    void addGenes()
    {
        const bool hasGenes = !m_data.genes->transcripts().empty();
        add(hasGenes ? geneTrack(m_workspace.data) : messageTrack("Add a gene file on the Data tab to see genes here."),
            "genes", "Genes", {}, hasGenes ? 54 : 16);
        if (hasGenes || m_data.sequence)
            add(sequenceTrack(m_workspace.data), "sequence", "Bases and codons", {}, 27).coarsestScale = 0.7;
    }

    /// GenoCanyon may read conservation remotely, which has to be fetched first.
    BinLoader scoresIn(ScoreModel model, BinLoader loader) const
    {
        if (m_workspace.scoresEverywhere(model))
            return loader;
        return [data = m_workspace.data, loader = std::move(loader)](const TrackRequest& request) {
            data->fetchLocus(request.emptyBins().region, request.progress);
            return loader(request);
        };
    }

    void addHighlight()
    {
        const int node = m_scorer && m_sources.litNode ? m_scorer->tree().find(*m_sources.litNode) : -1;
        if (node < 0)
            return;
        const auto isLit = [scorer = m_scorer, path = m_sources.litNode.value_or(""),
                            cellType = std::max(m_focus, 0)](const Region& region) {
            ValueRuns runs;
            for (const auto& [end, index] : scorer->nodes(cellType, region))
                appendRun(runs, end,
                          index == scorer->noNode() ? NAN : float(scorer->tree().nodes[index].path.startsWith(path)));
            return runs;
        };
        const QString words = nodeDescription(m_scorer->tree(), node);
        add(stateTrack(binned(highlightTrackId + m_sources.litNode.value_or("") + ':' + focusName(), isLit),
                       {{"other bases", {}}, {words, Theme::light().highlight}}, true),
            highlightTrackId, "Picked", words, 14);
    }

    void addScoreTrack(ScoreModel model, int index, const QString& id)
    {
        const CellType& cellType = m_data.cellTypes[index];
        const auto lacks = [&](const Feature* feature) { return !feature || !feature->isAssayedIn(index); };
        const bool isPartial =
            model == ScoreModel::FitCons && std::ranges::any_of(m_scorer->tree().nodes, [&](const TreeNode& node) {
                return !node.isLeaf() && lacks(m_scorer->features()[node.feature]);
            });
        const bool borrows = model == ScoreModel::Canyon && !m_workspace.canyonFit().fitFor(cellType.name);
        LocusTrack& track =
            add(barTrack(
                    scoresIn(model, binned(scoreTrackId(model, cellType.name), [&] { return rowsOf(model, {index}); })),
                    std::pair(0.0, topOf(model))),
                id, scoreName(model, cellType.name),
                isPartial     ? "partial: lacks a feature"
                    : borrows ? "with the pooled fit"
                              : cellType.label,
                42);
        track.model = model;
        track.cellType = cellType.name;
        track.color = trackColorOf(m_data.cellTypes, index);
    }

    void addDifference(ScoreModel model, const std::vector<int>& cellTypes)
    {
        std::vector<int> both;
        std::vector<size_t> sizes;
        for (const QString& name : {m_state.differenceOf, m_state.differenceFrom}) {
            std::ranges::copy_if(cellTypes, std::back_inserter(both), [&](int index) {
                return !name.isEmpty()
                    && (m_data.cellTypes[index].name == name || m_data.cellTypes[index].group == name);
            });
            sizes.push_back(both.size());
        }
        if (sizes[0] == 0 || sizes[1] == sizes[0])
            return;
        const QString words = m_state.differenceOf + " − " + m_state.differenceFrom;
        const double reach = model == ScoreModel::FitCons ? topOf(model) / 2 : 1;
        add(barTrack(scoresIn(model, binned(modelName(model) + words, differenceOf(rowsOf(model, both), sizes[0]))),
                     std::pair(-reach, reach)),
            scoreTrackId(model, "−"), "Difference", words, 50)
            .model = model;
    }

    void addScores(ScoreModel model)
    {
        const QString id = scoreTrackId(model, {});
        const ScoreFunction overall = overallScores(model);
        const std::vector<int> cellTypes = model == ScoreModel::FitCons && !m_data.cellTypes.empty()
            ? m_scorer->cellTypes()
            : m_workspace.cellTypes(model);
        LocusTrack& track = add(overall ? barTrack(scoresIn(model, binned(id, overall)), std::pair(0.0, topOf(model)))
                                        : messageTrack("Integrating the cell types…"),
                                id, modelName(model),
                                cellTypes.empty()                  ? ""
                                    : model == ScoreModel::FitCons ? "integrated"
                                                                   : "pooled",
                                48);
        track.model = model;
        track.readsAllCellTypes = true;
        if (const QString every = scoreTrackId(model, "*"); cellTypes.size() > 1)
            addHeatmap(model, scoresIn(model, binned(every, [&] { return rowsOf(model, cellTypes); })),
                       m_data.cellTypes, cellTypes, every, modelName(model) + " by cell type")
                .cellType = focusName();
        for (const int index : cellTypes) {
            if (const QString own = scoreTrackId(model, m_data.cellTypes[index].name); m_state.pinned.contains(own))
                addScoreTrack(model, index, own);
        }
        if (std::ranges::count(cellTypes, m_focus) > 0 && !m_state.pinned.contains(scoreTrackId(model, focusName())))
            addScoreTrack(model, m_focus, scoreTrackId(model, "?"));
        addDifference(model, cellTypes);
    }

    void addClasses()
    {
        if (m_focus >= 0 && std::ranges::count(m_scorer->cellTypes(), m_focus) == 0) {
            add(messageTrack(focusName() + " has none of the tree's assays"), "classes", "Class", {}, 16).visible =
                false;
            return;
        }
        const Tree& tree = m_scorer->tree();
        const std::vector<int> leaves = tree.leaves();
        std::vector<LegendEntry> classes{{}};
        for (const int leaf : leaves)
            classes.push_back({QString("class %1: ").arg(classes.size()) + nodeDescription(tree, leaf) + ", ρ "
                                   + formatNumber(tree.nodes[leaf].fit.rho),
                               classColor(classes.size() - 1, leaves.size())});
        // A third entry keeps a tree of one class from passing for a presence track.
        classes.emplace_back();
        LocusTrack& track = add(
            stateTrack(binned("classes:" + focusName(), [&] { return classRows(m_scorer, {std::max(m_focus, 0)}); }),
                       classes, false),
            "classes", "Class", focusName(), 16);
        track.cellType = focusName();
    }

    static std::vector<LegendEntry> statesOf(const Feature& feature, Rgb color)
    {
        std::vector<LegendEntry> states;
        const FeatureLevels splice = defaultSpliceLevels();
        for (qsizetype i = 0; i < feature.states.size(); ++i) {
            const QString& name = feature.states[i];
            const bool isSplice = feature.states == spliceStates();
            const double rank = isSplice ? (splice.levelOfState(name) - 1) / 3.0
                                         : double(i) / double(std::max<qsizetype>(feature.states.size() - 1, 1));
            const auto known = chromatinState(name);
            const QColor fill = known ? (known->name == "Quies" ? QColor() : QColor(known->color))
                : !feature.ordered    ? QColor(paletteColor(i))
                : rank == 0           ? QColor()
                                      : QColor(mixColors(0xFFFFFF, color, 0.2 + 0.8 * rank));
            const QString label = isSplice ? name : feature.stateLabels.value(i);
            states.push_back({(isSplice ? "splice " + splice.nameOf(splice.levelOfState(name)) : shortLevelName(name))
                                  + (label.isEmpty() ? QString() : ": " + label),
                              fill});
        }
        return states;
    }

    void addFeature(const Feature& feature)
    {
        const QString id = "feature:" + feature.name;
        const QString cellType = feature.perCellType ? focusName() : QString();
        if (!feature.isAssayedIn(m_focus)) {
            add(messageTrack("not assayed in " + cellType), id, feature.name, {}, 14).visible = false;
            return;
        }
        const Rgb color = featureColor(m_workspace.featureNames(), feature.name);
        const auto inPlace = feature.source(m_focus).track->inPlace();
        const auto fromItsFile = [inPlace](const TrackRequest& request) {
            return binsOfBigWig(*inPlace, request.region, request.binWidth, request.chromosomeLength, request.progress);
        };
        const BinLoader loader = inPlace
            ? BinLoader(fromItsFile)
            : binned(id + ':' + cellType, [data = m_workspace.data, &feature, index = m_focus](const Region& region) {
                  return feature.read(index, region);
              });
        LocusTrack& track = feature.hasStates()
            ? add(stateTrack(loader, statesOf(feature, color), feature.ordered), id, feature.name, cellType, 14)
            : add(barTrack(loader, {}), id, feature.name, cellType, 30);
        track.cellType = cellType;
        track.color = color;
    }

    const LocusSources& m_sources;
    const Workspace& m_workspace;
    const Dataset& m_data;
    Binners m_earlier;
    Binners& m_binners;
    int m_focus;
    std::shared_ptr<const FitConsScorer> m_scorer;
};

}

QString scoreTrackId(ScoreModel model, const QString& cellType)
{
    return modelName(model) + ':' + cellType;
}

int focusedCellType(const Workspace& workspace, const LocusState& state)
{
    const std::vector<CellType>& all = workspace.data->cellTypes;
    const QString fitted = workspace.project.treeFit ? workspace.project.treeFit->cellTypes.value(0)
        : workspace.project.canyonFit                ? workspace.project.canyonFit->pooledCellTypes.value(0)
                                                     : QString();
    for (const QString& name : {state.cellType, fitted}) {
        if (const auto found = std::ranges::find(all, name, &CellType::name); found != all.end())
            return int(found - all.begin());
    }
    return all.empty() ? -1 : 0;
}

Tracks makeTracks(const LocusSources& sources, const LocusState& state, Binners& binners)
{
    return TrackMaker(sources, state, binners).make();
}

}
