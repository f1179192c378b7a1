#include "model/scores/Workspace.h"

#include "model/core/Text.h"
#include "model/project/CanyonStudy.h"
#include "model/project/TreeStudy.h"
#include "model/scores/IntegratedScorer.h"

namespace fitcanyon {

const TreeFit& Workspace::treeFit() const
{
    if (!project.treeFit)
        throw Error("The project has no FitCons2 tree yet. Fit one in the window, or with \"fitcanyon tree\".");
    return *project.treeFit;
}

const CanyonModel& Workspace::canyonFit() const
{
    if (!project.canyonFit)
        throw Error("The project has no GenoCanyon fit yet. Fit one in the window, or with \"fitcanyon canyon\".");
    return *project.canyonFit;
}

void Workspace::requireCanyonScore(const QString& cellType) const
{
    const QString& name = data->cellTypes[data->cellTypeIndex(cellType)].name;
    if (const QString reason = canyonFit().whyNoScore(name); !reason.isEmpty())
        throw Error("GenoCanyon gives " + inQuotes(name) + " no score. " + reason);
}

bool Workspace::isStale(ScoreModel model, const Progress& progress) const
{
    if (!has(model))
        return false;
    const QString& digest = model == ScoreModel::FitCons ? treeFit().digest : canyonFit().digest;
    try {
        return !digest.isEmpty()
            && digest
            != (model == ScoreModel::FitCons
                    ? TreeStudy(data, project, progress).digest()
                    : CanyonStudy(data, project.canyon, progress, canyonFit().published).digest());
    } catch (const Error&) {
        // What it was fitted on is no longer there.
        return true;
    }
}

QStringList Workspace::featureNames() const
{
    QStringList names;
    for (size_t i = 0; data && i < data->features.size(); ++i)
        names << data->features[i].name;
    for (size_t i = 0; project.treeFit && i < project.treeFit->grown.features.size(); ++i)
        names << project.treeFit->grown.features[i].name;
    names.removeDuplicates();
    return names;
}

std::vector<int> Workspace::cellTypes(ScoreModel model) const
{
    if (data->cellTypes.empty())
        return {};
    return model == ScoreModel::FitCons ? fitConsScorer()->cellTypes() : CanyonScorer::cellTypesOf(*data, canyonFit());
}

ScoreFunction Workspace::scores(ScoreModel model, const QString& cellType, const Progress& progress) const
{
    const int index = cellType.isEmpty() ? -1 : data->cellTypeIndex(cellType);
    if (model == ScoreModel::Canyon) {
        const QString name = index < 0 ? QString() : data->cellTypes[index].name;
        if (index >= 0)
            requireCanyonScore(name);
        const std::vector<int> scored = cellTypes(model);
        if (index >= 0 && std::ranges::count(scored, index) == 0)
            throw Error(inQuotes(cellType) + " has none of GenoCanyon's annotations"
                        + (scored.empty() ? "." : ". These have: " + listSome(data->namesOf(scored), 20) + "."));
        const auto scorer = std::make_shared<CanyonScorer>(data, canyonFit(), name);
        return [scorer](const Query& region) { return scorer->scores(region); };
    }
    const auto scorer = fitConsScorer();
    if (index >= 0)
        return [scorer, index](const Query& region) { return scorer->scores(index, region); };
    const auto integrated = std::make_shared<IntegratedScorer>(scorer, data, project, progress);
    return [integrated](const Query& region) { return integrated->scores(region); };
}

RowSource Workspace::rows(ScoreModel model, const std::vector<int>& cellTypes) const
{
    if (model == ScoreModel::FitCons)
        return scoreRows(fitConsScorer(), cellTypes);
    std::vector<ScoreFunction> functions;
    for (const QString& name : data->namesOf(cellTypes))
        functions.emplace_back([scorer = std::make_shared<CanyonScorer>(data, canyonFit(), name)](const Query& region) {
            return scorer->scores(region);
        });
    return RowSource::of(functions);
}

Regions Workspace::regionsWithData() const
{
    Regions regions;
    for (int chromosome = 0; chromosome < data->genome.size(); ++chromosome) {
        if (std::ranges::any_of(data->features, [&](const Feature& feature) { return feature.covers(chromosome); }))
            regions.push_back(data->genome.whole(chromosome));
    }
    return regions;
}

QString modelName(ScoreModel model)
{
    return model == ScoreModel::FitCons ? "FitCons2" : "GenoCanyon";
}

QString scoreName(ScoreModel model, const QString& cellType)
{
    return modelName(model) + ' '
        + (!cellType.isEmpty()                ? cellType
               : model == ScoreModel::FitCons ? "integrated"
                                              : "pooled");
}

}
