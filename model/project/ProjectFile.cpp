#include "model/project/ProjectFile.h"

#include "model/alignments/PublishedFormat.h"
#include "model/core/OutputFile.h"
#include "model/formats/Covdef.h"
#include "model/formats/Sheet.h"
#include "model/project/SettingOptions.h"
#include "model/remote/DownloadCache.h"

#include <QDir>
#include <QSet>

namespace fitcanyon {
namespace {

const QString projectFormatName = "FitCanyon project";
/// Far above a project of thousands of cell types, and small enough to read in a moment.
constexpr qint64 mostProjectBytes = 256 << 20;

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
    for (const int window : {project.tree.choice.window, project.canyon.window}) {
        if (window < trainingWindowOption.low || window > trainingWindowOption.high)
            throw Error("\"window\" should be from 0 to " + formatCount(trainingWindowOption.high));
    }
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

/// Looks at the size and the first bytes alone, so that a genome given by mistake is not read.
bool mayBeOurJson(QFile& file)
{
    return file.size() <= mostProjectBytes && file.peek(1024).contains('{');
}

bool isProjectFile(const QString& path)
{
    QFile file(path);
    return path.endsWith(projectSuffix, Qt::CaseInsensitive)
        || (file.open(QIODevice::ReadOnly) && mayBeOurJson(file)
            && QJsonDocument::fromJson(file.readAll())["format"] == projectFormatName);
}

/// A project does not name its sheets, so one is known by the files that it lists.
bool isSheetOf(const Project& project, const QString& path)
{
    constexpr qint64 mostSheetBytes = 64 << 20;
    if (QFileInfo(path).size() > mostSheetBytes)
        return false;
    QSet<QString> inputs;
    for (const Input& input : project.inputs)
        inputs << QFileInfo(input.path).canonicalFilePath();
    try {
        return std::ranges::any_of(readSheet(path), [&](const SheetRow& row) {
            return inputs.contains(QFileInfo(row.path).canonicalFilePath());
        });
    } catch (const Error&) {
        // A sheet is one still when a row of it has a fault, or a file has gone.
        QFile file(path);
        return file.open(QIODevice::ReadOnly) && isSheetHeader(file.readLine(4096).trimmed().toStdString());
    }
}

}

QJsonObject readVersionedJson(const QString& path, const QString& format, int newestVersion)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(path, "cannot be read (" + file.errorString() + ")");
    if (!mayBeOurJson(file))
        throw Error(path, "this is not a " + format);
    QJsonParseError problem;
    const QByteArray text = file.read(file.isSequential() ? mostProjectBytes : file.size());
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
    const QJsonObject json = readVersionedJson(path, projectFormatName, projectFormatVersion);
    readProjectJson(path, json, project);
    // Before format 3 each heading was a cell type, and the saved fits and choices name them so.
    for (Input& input : project.inputs)
        input.keepsHeadings |= json["version"].toInt() < 3 && input.kind == InputKind::Expression;
    // Its trees are of the published model, on whose rates their integrated scores rest too.
    project.alignments.published |= json["version"].toInt() < 3 && project.treeFit;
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
    // A file of another name says nothing of where its neighbours are.
    const bool hasMoved = QFileInfo(missing).fileName() == QFileInfo(found).fileName();
    project.forEachPath([&](QString& path) {
        const QString moved = QDir::cleanPath(after.absoluteFilePath(before.relativeFilePath(path)));
        if (path == missing)
            path = found;
        else if (hasMoved && moved != found && !QFileInfo::exists(path) && QFileInfo::exists(moved))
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

void refuseToOverwriteOwnFile(const Project& project, const QString& path, const QStringList& otherInputs)
{
    const QFileInfo target(path);
    if (!target.isFile())
        return;
    const auto refuse = [&](const QString& what) {
        throw Error(path, "this file is " + what + ", so it will not be overwritten. Choose another name");
    };
    if (std::ranges::any_of(inputFiles(project) << project.path << otherInputs,
                            [&](const QString& input) { return QFileInfo(input) == target; }))
        refuse("an input");
    if (isSheetOf(project, path))
        refuse("a sheet of the project's files");
}

void refuseToOverwriteInput(const Project& project, const QString& path, const QStringList& otherInputs)
{
    refuseToOverwriteOwnFile(project, path, otherInputs);
    if (QFileInfo(path).isFile() && isProjectFile(path))
        throw Error(path, "this file is a project, so it will not be overwritten. Choose another name");
}

}
