#include "model/export/ModelFile.h"

#include "model/core/OutputFile.h"
#include "model/core/Text.h"
#include "model/project/ProjectFile.h"

namespace fitcanyon {
namespace {

const QString modelFormatName = "FitCanyon model";
constexpr int modelFormatVersion = 2;

QString treeMismatch(const FeatureLevels& levels, const Dataset& data)
{
    const Feature* feature = data.feature(levels.name);
    if (!feature)
        return "the project has no " + inQuotes(levels.name);
    if (feature->hasStates() == levels.isForValues())
        return inQuotes(levels.name)
            + (feature->hasStates() ? " is a signal in the model, but not here"
                                    : " is a signal here, but not in the model");
    QStringList unknown = feature->states;
    unknown.removeIf([&](const QString& state) { return levels.levelOfState(state) != unknownLevel; });
    return unknown.isEmpty() ? QString()
                             : inQuotes(levels.name) + " has levels that the model lacks (" + listSome(unknown, 4)
            + "; the model has " + listSome(levels.levels, 4) + ")";
}

QString canyonMismatch(const CanyonAnnotation& annotation, const Dataset& data)
{
    const Feature* feature = data.feature(annotation.name);
    if (!feature)
        return "the project has no " + inQuotes(annotation.name);
    const bool suits = annotation.continuous ? !feature->hasStates() : feature->kind == FeatureKind::Presence;
    return suits
        ? QString()
        : inQuotes(annotation.name) + " should be " + (annotation.continuous ? "a conservation score" : "peaks");
}

}

void saveModels(const Project& project, const QString& path)
{
    if (!project.treeFit && !project.canyonFit)
        throw Error("Fit FitCons2 or GenoCanyon first.");
    refuseToOverwriteInput(project, path);
    const QJsonObject json{{"format", modelFormatName},           {"version", modelFormatVersion},
                           {"simulated", project.simulated},      {"min_bits", project.tree.minBits},
                           {"tree_fit", toJson(project.treeFit)}, {"canyon_fit", toJson(project.canyonFit)}};
    writeFile(path, QJsonDocument(json).toJson(QJsonDocument::Compact));
}

void applyModels(Project& project, const Dataset& data, const QString& path)
{
    const QJsonObject json = readVersionedJson(path, modelFormatName, modelFormatVersion);
    Project saved;
    saved.tree.minBits = json["min_bits"].toDouble(defaultMinBits);
    readProjectJson(path, {{"tree_fit", json["tree_fit"]}, {"canyon_fit", json["canyon_fit"]}}, saved);

    QStringList problems;
    if (saved.treeFit) {
        for (const TreeNode& node : saved.treeFit->grown.cutAt(saved.tree.minBits).nodes)
            problems << (node.isLeaf() ? QString() : treeMismatch(saved.treeFit->grown.features[node.feature], data));
    }
    for (size_t i = 0; saved.canyonFit && i < saved.canyonFit->pooled.annotations.size(); ++i)
        problems << canyonMismatch(saved.canyonFit->pooled.annotations[i], data);
    problems.removeAll(QString());
    problems.removeDuplicates();
    if (!problems.isEmpty())
        throw Error(path, "this model does not fit the project: " + problems.join("; "));

    // Without a digest, a fit is never out of date and is never regrown.
    const auto adopted = [](auto fit) {
        fit.digest.clear();
        return std::make_shared<const decltype(fit)>(std::move(fit));
    };
    if (saved.treeFit) {
        project.treeFit = adopted(*saved.treeFit);
        project.tree.minBits = saved.tree.minBits;
    }
    if (saved.canyonFit)
        project.canyonFit = adopted(*saved.canyonFit);
    project.simulated |= json["simulated"].toBool();
}

}
