#include "model/remote/Download.h"

#include "model/core/OutputFile.h"
#include "model/remote/Archive.h"
#include "model/remote/DownloadCache.h"
#include "model/remote/Http.h"

#include <QDir>
#include <QLockFile>
#include <QScopeGuard>

namespace fitcanyon {
namespace {

void receiveInto(QFile& file, const QString& versionPath, const QString& address, const DownloadListener& listener,
                 const Progress& progress)
{
    const auto require = [&](bool succeeded) {
        if (!succeeded)
            throw Error(file.fileName(), "cannot be written (" + file.errorString() + ")");
    };
    require(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
    qint64 size = -1;
    const auto request = [&] {
        // Without a version, the rest might be that of another file. The last byte is asked for again, since a
        // range that starts past the end is an error.
        const QString version = QFileInfo::exists(versionPath) ? readFile(versionPath) : "";
        require(file.seek(version.isEmpty() ? 0 : std::max<qint64>(file.size() - 1, 0)));
        return HttpRequest{address, file.pos(), -1, file.pos() > 0 ? version : QString()};
    };
    const auto begin = [&](const HttpHead& head) {
        if (head.isPart && head.version != QString(readFile(versionPath))) {
            require(file.resize(0));
            throw Error(address, "the file changed on the server while it was being downloaded. Try again");
        }
        if (!head.isPart) {
            require(file.resize(0) && file.seek(0));
            writeFile(versionPath, head.version.toLatin1());
        }
        size = head.size;
        return true;
    };
    const auto take = [&](const QByteArray& bytes) {
        require(file.write(bytes) == bytes.size());
        listener(file.pos(), size);
    };
    httpGet({request, begin, take}, progress);
    if (size >= 0 && file.size() != size)
        throw Error(address, "the server sent less of the file than it has. Try again");
    file.close();
}

}

void download(const QString& path, const DownloadListener& listener, const Progress& progress)
{
    const QDir folder(unfinishedFolderOf(path));
    QFile file(folder.filePath("data"));
    const auto tidy = qScopeGuard([&] { QDir().rmdir(folder.path()); });
    // Another window may be at the same file.
    QLockFile lock(folder.filePath("lock"));
    lock.setStaleLockTime(0);
    for (makeFolder(folder.path()); !lock.tryLock(100); makeFolder(folder.path())) {
        progress.check();
        if (lock.error() == QLockFile::PermissionError)
            throw Error(folder.path(), "this folder cannot be written to");
    }
    const auto dropIfEmpty =
        qScopeGuard([&] { return file.size() == 0 && (file.remove(), QFile::remove(folder.filePath("version"))); });
    if (QFileInfo::exists(path) && !QFileInfo::exists(piecesFolderOf(path)))
        return;
    receiveInto(file, folder.filePath("version"), addressOfPath(path), listener, progress);

    if (isArchive(path)) {
        unpackArchive(file.fileName(), addressOfPath(path), path, progress);
        file.remove();
        return;
    }
    QFile::remove(path);
    QDir(piecesFolderOf(path)).removeRecursively();
    if (!QFile::rename(file.fileName(), path))
        throw Error(path, "cannot be written");
}

}
