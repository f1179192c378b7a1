#include "model/project/Transaction.h"

#include "model/core/Interrupt.h"
#include "model/core/JsonMerge.h"
#include "model/core/OutputFile.h"
#include "model/project/ProjectFile.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QLockFile>

namespace fitcanyon {
namespace {

/// Held only while the file is read and written, never during a fit. That of a dead process is taken over.
class ProjectLock {
public:
    explicit ProjectLock(const Project& project) : m_lock(project.path + ".lock")
    {
        requireWritable(project);
        const QDeadlineTimer patience(std::chrono::minutes(1));
        while (!m_lock.tryLock(100)) {
            if (m_lock.error() != QLockFile::LockFailedError)
                throw writeFailure(project.path, qt_error_string());
            if (patience.hasExpired())
                throw Error(project.path, "another program has kept this project locked for a minute");
            checkForInterrupt();
        }
    }

private:
    QLockFile m_lock;
};

/// A genome is one thing: a stated one wins, and two that were found from files must hold the files of both.
void mergeGenomes(Project& merged, const Project& ours, const Project& theirs)
{
    const Project& kept = theirs.exactLengths && !ours.exactLengths ? theirs : ours;
    merged.chromosomes = kept.chromosomes;
    merged.exactLengths = kept.exactLengths;
    if (kept.exactLengths)
        return;
    for (const Chromosome& other : theirs.chromosomes) {
        const auto same = std::ranges::find(merged.chromosomes, other.name, &Chromosome::name);
        if (same == merged.chromosomes.end())
            merged.chromosomes.push_back(other);
        else
            same->length = std::max(same->length, other.length);
    }
}

}

QString MergedProject::describeConflicts() const
{
    if (conflicts.isEmpty())
        return {};
    return "Another program changed this project meanwhile. Its changes are kept, except where this one changed the "
           "same: "
        + listSome(conflicts) + ".";
}

MergedProject mergeProjects(const Project& base, const Project& ours, const Project& theirs)
{
    const QJsonObject baseJson = toJson(base).toObject();
    const QJsonObject ourJson = toJson(ours).toObject();
    const QJsonObject theirJson = toJson(theirs).toObject();
    MergedProject merged{ours, {}};
    QJsonObject changes = mergeJson(baseJson, ourJson, theirJson, merged.conflicts);
    for (const QString& key : ourJson.keys()) {
        if (changes.value(key) == ourJson[key])
            changes.remove(key);
    }
    fromJson(changes, merged.project);

    if (ourJson["chromosomes"] != baseJson["chromosomes"] && theirJson["chromosomes"] != baseJson["chromosomes"])
        mergeGenomes(merged.project, ours, theirs);
    // One side's threshold may lie below what the other side's tree was grown to.
    if (merged.project.treeFit && (changes.contains("tree") || changes.contains("tree_fit")))
        merged.project.tree.minBits = std::max(merged.project.tree.minBits, merged.project.treeFit->grownToBits);
    merged.conflicts.removeIf([](const QString& key) { return key.startsWith("view/") || key == "chromosomes"; });
    return merged;
}

MergedProject saveChanges(const Project& before, const Project& after)
{
    // With nothing to save, a project that can only be read is no failure.
    if (QFileInfo::exists(after.path) && toJson(before) == toJson(after))
        return mergeProjects(before, after, loadProject(after.path));
    const ProjectLock lock(after);
    MergedProject merged =
        mergeProjects(before, after, QFileInfo::exists(after.path) ? loadProject(after.path) : before);
    saveProject(merged.project);
    return merged;
}

void saveNewProject(const Project& project)
{
    const ProjectLock lock(project);
    if (QFileInfo::exists(project.path))
        throw Error(project.path, "this file exists. Choose another name");
    saveProject(project);
}

void saveProjectOver(const Project& project)
{
    const ProjectLock lock(project);
    saveProject(project);
}

void requireWritable(const Project& project)
{
    const QFileInfo file(project.path);
    const QFileInfo folder(file.path());
    if (!folder.exists())
        throw Error(file.path(), "there is no such folder");
    if (!folder.isWritable() || (file.exists() && !file.isWritable()))
        throw Error(project.path,
                    "this project is read-only for you. It can be browsed and scored; to change it, save a copy with "
                    "File › Save As in the window");
}

}
