#pragma once

#include "model/scores/CanyonScorer.h"
#include "model/scores/FitConsScorer.h"

namespace fitcanyon {

enum class ScoreModel { FitCons, Canyon };

/// A project with its data: what every command and analysis starts from.
struct Workspace {
    Project project;
    std::shared_ptr<const Dataset> data;

    /// These throw, with advice, if the model has not been fitted.
    const TreeFit& treeFit() const;
    const CanyonModel& canyonFit() const;
    /// Throws the reason if the cell type's own fit gives no score.
    void requireCanyonScore(const QString& cellType) const;
    /// At the project's threshold.
    Tree tree() const { return treeFit().grown.cutAt(project.tree.minBits); }
    std::shared_ptr<const FitConsScorer> fitConsScorer() const { return std::make_shared<FitConsScorer>(data, tree()); }

    bool has(ScoreModel model) const
    {
        return model == ScoreModel::FitCons ? bool(project.treeFit) : bool(project.canyonFit);
    }
    /// False also for GenoCanyon while it reads conservation remotely, and so scores one locus at a time.
    bool scoresEverywhere(ScoreModel model) const
    {
        return has(model) && (model == ScoreModel::FitCons || data->remoteSignals().empty());
    }
    /// Whether the model was fitted on other data or settings than the project now has.
    bool isStale(ScoreModel model, const Progress& progress) const;
    /// Whether the project still has the data that the tree was fitted on.
    bool canRegrow(const Progress& progress) const
    {
        return !treeFit().digest.isEmpty() && !isStale(ScoreModel::FitCons, progress);
    }
    /// The dataset's, and the tree's if it has others: the list that gives features their colours.
    QStringList featureNames() const;
    /// The cell types that the model can score.
    std::vector<int> cellTypes(ScoreModel model) const;
    /// An empty cell type gives the integrated or the pooled score.
    ScoreFunction scores(ScoreModel model, const QString& cellType, const Progress& progress) const;
    /// A row for each of these cell types.
    RowSource rows(ScoreModel model, const std::vector<int>& cellTypes) const;
    /// The chromosomes on which any feature has data, whole.
    Regions regionsWithData() const;
};

QString modelName(ScoreModel model);
/// "FitCons2 K562", "GenoCanyon pooled"
QString scoreName(ScoreModel model, const QString& cellType);

}
