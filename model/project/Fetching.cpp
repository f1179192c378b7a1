#include "model/project/Fetching.h"

#include "model/core/Parallel.h"
#include "model/core/Text.h"
#include "model/formats/BigReader.h"
#include "model/formats/Covdef.h"
#include "model/project/Setup.h"
#include "model/remote/Archive.h"
#include "model/remote/Download.h"
#include "model/remote/DownloadCache.h"

#include <QDirIterator>
#include <QUrl>

#include <numeric>

namespace fitcanyon {
namespace {

QString hostOf(const WantedFile& file)
{
    return QUrl(addressOfPath(file.path)).host();
}

QStringList filesWithin(const QString& folder, const QStringList& patterns)
{
    QStringList found;
    for (QDirIterator file(folder, patterns, QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
        found << file.next();
    found.sort();
    return found;
}

void connectToBigWig(const QString& path, const Progress& progress)
{
    RemoteFile::connect(path, progress);
    try {
        const BigReader check(path);
    } catch (const Error&) {
        removeDownload(path);
        throw Error(addressOfPath(path), "the server sends something else than a bigWig file");
    }
}

/// Progress over files that arrive side by side.
class DownloadTally {
public:
    DownloadTally(size_t files, const Progress& progress) : m_progress(progress), m_bytes(files), m_shares(files) {}

    void report(size_t file, qint64 arrived, double share)
    {
        const std::lock_guard lock(m_mutex);
        m_bytes[file] = std::max(m_bytes[file], double(arrived));
        m_shares[file] = share;
        const QString stage =
            QString("Downloading: %1 of %2 done, %3 so far")
                .arg(formatCount(double(std::ranges::count(m_shares, 1.0))), countOf(double(m_shares.size()), "file"),
                     formatBytes(std::reduce(m_bytes.begin(), m_bytes.end())));
        m_progress.part(0, 1, stage).report(std::reduce(m_shares.begin(), m_shares.end()) / double(m_shares.size()));
    }

private:
    const Progress& m_progress;
    std::mutex m_mutex;
    std::vector<double> m_bytes;
    std::vector<double> m_shares;
};

/// An archive may hold several definitions, of which the fullest is the paper's.
QString fullestCovdefIn(const QString& folder)
{
    QString fullest;
    size_t most = 0;
    QString problem = "this archive holds no covdef file";
    for (const QString& path : filesWithin(folder, {"*covdef*"})) {
        try {
            if (const size_t count = readCovdef(path).features.size(); count > most)
                std::tie(fullest, most) = std::tie(path, count);
        } catch (const Error& error) {
            problem = "this archive holds no usable covdef file. " + error.message();
        }
    }
    if (fullest.isEmpty())
        throw Error(addressOfPath(folder), problem);
    return fullest;
}

}

std::vector<WantedFile> missingDownloads(const Project& project, bool whole)
{
    std::vector<WantedFile> files;
    for (const QString& path : project.paths()) {
        if (addressOfPath(path).isEmpty())
            continue;
        const auto isConservation = [&](const Input& input) {
            return input.path == path && input.kind == InputKind::Conservation;
        };
        const bool isScore = std::ranges::any_of(project.inputs, isConservation);
        const bool isShown = std::ranges::count(project.overlays, path, &Overlay::path) > 0;
        const bool isBigWig = path.endsWith(".bw") || path.endsWith(".bigwig", Qt::CaseInsensitive);
        const WantedFile file{downloadHolding(path), isBigWig && (isShown || (isScore && !whole))};
        const bool isHere = QFileInfo::exists(file.path) && (file.staysRemote || !RemoteFile::isConnected(file.path));
        if (!isHere && std::ranges::count(files, file.path, &WantedFile::path) == 0)
            files.push_back(file);
    }
    return files;
}

QString describeDownloads(const std::vector<WantedFile>& files)
{
    QStringList hosts;
    for (const WantedFile& file : files)
        hosts << hostOf(file);
    hosts.removeDuplicates();
    return countOf(double(files.size()), "file") + " from " + hosts.join(", ");
}

void requireDownloads(const Project& project)
{
    Project needed = project;
    needed.overlays.clear();
    if (!missingDownloads(needed).empty())
        throw Error("This project needs " + describeDownloads(missingDownloads(project))
                    + ". Press Download on the Data tab, or run \"fitcanyon download PROJECT\".");
}

std::vector<FailedDownload> fetchFiles(const std::vector<WantedFile>& files, const Progress& progress)
{
    std::vector<FailedDownload> outcomes(files.size());
    DownloadTally tally(files.size(), progress);
    std::mutex mutex;
    QSet<QString> deadHosts;
    parallelWaits(files.size(), progress.silent(), [&](size_t i) {
        const WantedFile& file = outcomes[i].file = files[i];
        const auto listen = [&](qint64 arrived, qint64 size) {
            tally.report(i, arrived, size > 0 ? 0.99 * double(arrived) / double(size) : 0);
        };
        try {
            if (const std::lock_guard lock(mutex); deadHosts.contains(hostOf(file)))
                throw Error(addressOfPath(file.path), "not tried, since its server has just failed");
            listen(0, 0);
            file.staysRemote ? connectToBigWig(file.path, progress.silent())
                             : download(file.path, listen, progress.silent());
            tally.report(i, 0, 1);
        } catch (const Error& error) {
            outcomes[i].problem = error.message();
            outcomes[i].wouldComeWhole = dynamic_cast<const NoRanges*>(&error);
            if (const std::lock_guard lock(mutex); dynamic_cast<const Unreachable*>(&error))
                deadHosts << hostOf(file);
        }
    });
    std::erase_if(outcomes, [](const FailedDownload& outcome) { return outcome.problem.isEmpty(); });
    return outcomes;
}

QString askForSizes(const std::vector<WantedFile>& files, const Progress& progress)
{
    std::vector<double> sizes(files.size());
    parallelWaits(files.size(), progress.part(0, 1, "Asking the servers"), [&](size_t i) {
        const qint64 size = sizeAt(addressOfPath(files[i].path), progress.silent());
        if (size < 0)
            throw Error(addressOfPath(files[i].path), "the server does not say how large this is");
        sizes[i] = files[i].staysRemote ? 0 : double(size);
    });
    const auto remote = double(std::ranges::count(files, true, &WantedFile::staysRemote));
    return "Every address answers. The download is " + formatBytes(std::reduce(sizes.begin(), sizes.end()))
        + (remote > 0 ? ", and parts of " + countOf(remote, "file") + " as they are needed." : ".");
}

void useLocalCopies(Project& project, const std::vector<WantedFile>& files, const QStringList& copies,
                    const Progress& progress)
{
    QStringList candidates;
    for (const QString& copy : copies)
        candidates << (QFileInfo(copy).isDir() ? filesWithin(copy, {}) : QStringList{copy});
    bool anyMatched = false;
    for (const WantedFile& file : files) {
        const QString name = QFileInfo(file.path).fileName();
        const auto copy = std::ranges::find_if(candidates, [&](const QString& path) {
            return (files.size() == 1 && candidates.size() == 1) || QFileInfo(path).fileName() == name;
        });
        if (copy == candidates.end())
            continue;
        anyMatched = true;
        if (isArchive(file.path))
            unpackArchive(*copy, *copy, file.path, progress.part(0, 1, "Unpacking " + name));
        else
            project.forEachPath([&](QString& path) { path = path == file.path ? *copy : path; });
    }
    if (!anyMatched && !files.empty())
        throw Error("None of these copies has the name of a missing file, such as "
                    + QFileInfo(files.front().path).fileName() + ".");
}

void leaveOut(Project& project, const std::vector<WantedFile>& files)
{
    QStringList paths = project.paths();
    paths.removeIf(
        [&](const QString& path) { return std::ranges::count(files, downloadHolding(path), &WantedFile::path) == 0; });
    removeFiles(project, paths);
}

void lookIntoArchives(Project& project)
{
    const auto isUnpacked = [](const QString& path) { return isArchive(path) && QFileInfo(path).isDir(); };
    if (QString& summaries = project.alignments.summaries; isUnpacked(summaries)) {
        const QStringList lists = filesWithin(summaries, {"monoDB.chroms*"});
        if (lists.isEmpty())
            throw Error(addressOfPath(summaries), "this archive holds no alignment summaries");
        summaries = QFileInfo(lists.front()).path();
    }
    if (isUnpacked(project.covdef))
        project.covdef = fullestCovdefIn(project.covdef);
}

}
