#include "model/project/ProjectFile.h"

#include "model/alignments/PublishedFormat.h"
#include "model/core/OutputFile.h"
#include "model/formats/Covdef.h"
#include "model/remote/DownloadCache.h"

#include <QDir>

namespace fitcanyon {
namespace {

const QString projectFormatName = "FitCanyon project";

/// With links resolved, so that ".." in a relative path means the same however the project is reached.
QDir folderOfProject(const QString& path)
{
    const QFileInfo file(path);
    const QString real = file.exists() ? file.canonicalPath() : file.absoluteDir().canonicalPath();
    return real.isEmpty() ? file.absoluteDir() : QDir(real);
}

void validateFits(const Project& project)
{
    if (!(project.tree.minBits >= 0) || !(project.tree.priorSites >= 0))
        throw Error("\"min_bits\" and \"prior\" should be 0 or more");
    if (!project.treeFit)
        return;
    project.treeFit->grown.validate();
    const auto isFeature = [&](int index) { return index >= 0 && index < int(project.treeFit->grown.features.size()); };
    const Information& information = project.treeFit->information;
    if (!std::ranges::all_of(information.features, isFeature, &FeatureInformation::feature)
        || !std::ranges::all_of(information.synergy,
                                [&](const Synergy& pair) { return isFeature(pair.first) && isFeature(pair.second); }))
        throw Error("the fitted tree's information is damaged");
}

}

QJsonObject readVersionedJson(const QString& path, const QString& format, int newestVersion)
{
    QJsonParseError problem;
    const QByteArray text = readFile(path);
    const QJsonObject json = QJsonDocument::fromJson(text, &problem).object();
    if (problem.error != QJsonParseError::NoError)
        throw Error(path, text.left(problem.offset).count('\n') + 1,
                    "expected a " + format + ", but found a fault in its JSON: " + problem.errorString());
    if (json["format"] != format || json["version"].toInt() < 1)
        throw Error(path, "this is not a " + format);
    if (json["version"].toInt() > newestVersion)
        throw Error(
            path,
            QString(
                "this was saved by a newer FitCanyon (format %1; this one reads up to %2). Update FitCanyon to open it")
                .arg(json["version"].toInt())
                .arg(newestVersion));
    return json;
}

QString canonicalProjectPath(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() ? file.canonicalFilePath() : folderOfProject(path).filePath(file.fileName());
}

void readProjectJson(const QString& path, const QJsonObject& json, Project& project)
{
    try {
        fromJson(json, project);
        validateFits(project);
    } catch (const Error& error) {
        throw Error(path, error.message());
    }
}

Project loadProject(const QString& path)
{
    Project project;
    readProjectJson(path, readVersionedJson(path, projectFormatName, projectFormatVersion), project);
    project.path = canonicalProjectPath(path);
    const QDir folder = folderOfProject(path);
    project.forEachPath([&](QString& one) {
        one = isAddress(one) ? pathOfAddress(one) : QDir::cleanPath(folder.absoluteFilePath(one));
    });
    return project;
}

void saveProject(const Project& project)
{
    Project relative = project;
    const QDir folder = folderOfProject(project.path);
    relative.forEachPath(
        [&](QString& one) { one = addressOfPath(one).isEmpty() ? folder.relativeFilePath(one) : addressOfPath(one); });
    QJsonObject json = toJson(relative).toObject();
    json["format"] = projectFormatName;
    json["version"] = projectFormatVersion;
    json["saved_by"] = "FitCanyon " FITCANYON_VERSION;
    writeFile(project.path, QJsonDocument(json).toJson());
}

QStringList missingFiles(const Project& project)
{
    QStringList missing = project.paths();
    missing.removeIf([](const QString& path) { return QFileInfo::exists(path); });
    return missing;
}

void relink(Project& project, const QString& missing, const QString& found)
{
    const QDir before = QFileInfo(missing).dir();
    const QDir after = QFileInfo(found).dir();
    project.forEachPath([&](QString& path) {
        const QString moved = QDir::cleanPath(after.absoluteFilePath(before.relativeFilePath(path)));
        if (path == missing)
            path = found;
        else if (!QFileInfo::exists(path) && QFileInfo::exists(moved))
            path = moved;
    });
}

QStringList inputFiles(const Project& project)
{
    QStringList files = project.paths();
    if (!project.alignments.summaries.isEmpty() && isPublishedFolder(project.alignments.summaries))
        files << publishedFiles(project.alignments.summaries);
    if (QFileInfo::exists(project.covdef)) {
        const Covdef covdef = readCovdef(project.covdef);
        files << covdef.annotationPath;
        for (const Covdef::CellFile& file : covdef.cellFiles)
            files << file.path;
    }
    return files;
}

void refuseToOverwriteInput(const Project& project, const QString& path, const QStringList& otherInputs)
{
    const QFileInfo target(path);
    if (target.exists()
        && std::ranges::any_of(inputFiles(project) << project.path << otherInputs,
                               [&](const QString& input) { return QFileInfo(input) == target; }))
        throw Error(path, "this file is an input, so it will not be overwritten. Choose another name");
}

}
