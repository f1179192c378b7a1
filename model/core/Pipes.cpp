#include "model/core/Pipes.h"

#include "model/core/OutputFile.h"

#include <QCoreApplication>
#include <QDir>
#include <QTemporaryFile>

#include <filesystem>
#include <map>
#include <mutex>

namespace fitcanyon {
namespace {

bool isStandardInput(const QString& path)
{
    return path == "-" || path == "/dev/stdin";
}

void drainPipe(const QString& path, QTemporaryFile& copy, const Progress& progress)
{
    QFile pipe(path);
    if (!(isStandardInput(path) ? pipe.open(stdin, QIODevice::ReadOnly) : pipe.open(QIODevice::ReadOnly)))
        throw Error(path, "cannot be read (" + pipe.errorString() + ")");
    // Made first, since asking for the folder changes the errno that names a full disk.
    const QString nameOfCopy = "A pipe's copy in " + QDir::tempPath();
    const auto requireRoom = [&](bool isWritten) {
        if (!isWritten)
            throw writeFailure(nameOfCopy, copy.errorString());
    };
    requireRoom(copy.open());
    QByteArray buffer(1 << 16, '\0');
    for (qint64 count = 1; count > 0;) {
        progress.check();
        count = pipe.read(buffer.data(), buffer.size());
        if (count < 0)
            throw Error(path, "cannot be read (" + pipe.errorString() + ")");
        requireRoom(copy.write(buffer.data(), count) == count);
    }
    requireRoom(copy.flush());
}

}

bool isNamelessPipe(const QString& path)
{
    return isStandardInput(path) || path.startsWith("/dev/fd/") || path.startsWith("/proc/self/fd/");
}

bool isPipe(const QString& path)
{
    std::error_code ignored;
    return isNamelessPipe(path) || std::filesystem::is_fifo(QFileInfo(path).filesystemFilePath(), ignored);
}

QString rereadablePath(const QString& path, const Progress& progress)
{
    if (!isPipe(path))
        return path;
    static std::mutex mutex;
    static std::map<QString, std::unique_ptr<QTemporaryFile>> copies;
    const std::lock_guard lock(mutex);
    auto& copy = copies[isStandardInput(path) ? "-" : absoluteInputPath(path)];
    if (!copy) {
        auto whole = std::make_unique<QTemporaryFile>();
        drainPipe(path, *whole, progress);
        copy = std::move(whole);
    }
#ifdef Q_OS_LINUX
    // Unless its name is asked for, the copy has none, and so not even a kill leaves it behind.
    return QString("/proc/%1/fd/%2").arg(QCoreApplication::applicationPid()).arg(copy->handle());
#else
    return copy->fileName();
#endif
}

QString absoluteInputPath(const QString& path)
{
    return path == "-" ? path : QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

}
