#include "model/remote/DownloadCache.h"

#include "model/core/Error.h"

#include <QDir>
#include <QDirIterator>
#include <QStandardPaths>
#include <QUrl>

namespace fitcanyon {
namespace {

const QStringList addressSchemes{"http", "https"};

double bytesWithin(const QString& folder)
{
    double bytes = 0;
    for (QDirIterator file(folder, QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
        bytes += double(file.nextFileInfo().size());
    return bytes;
}

void collectDownloads(const QString& folder, std::vector<CachedDownload>& found)
{
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
        const QString path = entry.filePath();
        const QString stem = folder + '/' + entry.completeBaseName();
        if (path == piecesFolderOf(stem))
            found.push_back({stem, CachedDownload::Remote, bytesWithin(path)});
        else if (path == unfinishedFolderOf(stem))
            found.push_back({stem, CachedDownload::Unfinished, bytesWithin(path)});
        else if (entry.isDir() && (isArchive(path) || entry.suffix() == "partial"))
            found.push_back(
                {path, isArchive(path) ? CachedDownload::Whole : CachedDownload::Unfinished, bytesWithin(path)});
        else if (entry.isDir())
            collectDownloads(path, found);
        else if (!QFileInfo::exists(piecesFolderOf(path)))
            found.push_back({path, CachedDownload::Whole, double(entry.size())});
    }
}

}

QString downloadsFolder()
{
    const QString chosen = qEnvironmentVariable("FITCANYON_DOWNLOADS");
    return chosen.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/downloads"
                            : QDir::cleanPath(QFileInfo(chosen).absoluteFilePath());
}

bool isAddress(const QString& text)
{
    return text.contains("://") && addressSchemes.contains(text.section("://", 0, 0));
}

QString pathOfAddress(const QString& address)
{
    QString path = downloadsFolder() + '/' + address.section("://", 0, 0);
    for (const QString& part : address.section("://", 1).split('/')) {
        if (part.isEmpty() || part.startsWith('.'))
            throw Error(address, "this is not the address of a file");
        path += '/' + QString::fromLatin1(QUrl::toPercentEncoding(part));
    }
    return path;
}

QString addressOfPath(const QString& path)
{
    for (const QString& scheme : addressSchemes) {
        if (const QString root = downloadsFolder() + '/' + scheme + '/'; path.startsWith(root))
            return scheme + "://" + QUrl::fromPercentEncoding(path.mid(root.size()).toUtf8());
    }
    return {};
}

bool isArchive(const QString& path)
{
    return path.endsWith(".tar");
}

QString downloadHolding(const QString& path)
{
    const auto end = path.indexOf(".tar/", downloadsFolder().size());
    return end < 0 ? path : path.left(path.indexOf('/', end));
}

QString CachedDownload::describeState() const
{
    return state == Whole ? "complete" : state == Remote ? "read remotely" : "unfinished";
}

std::vector<CachedDownload> cachedDownloads()
{
    std::vector<CachedDownload> found;
    for (const QString& scheme : addressSchemes)
        collectDownloads(downloadsFolder() + '/' + scheme, found);
    return found;
}

void removeDownload(const QString& path)
{
    // The file goes first: without its pieces, the start of a remote file would pass for all of it.
    for (const QString& part : {path, piecesFolderOf(path), unfinishedFolderOf(path)}) {
        const QFileInfo file(part);
        if (file.exists() && !(file.isDir() ? QDir(part).removeRecursively() : QFile::remove(part)))
            throw Error(part, "this cannot be removed");
    }
}

}
