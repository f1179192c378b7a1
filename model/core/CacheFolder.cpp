#include "model/core/CacheFolder.h"

#include "model/core/Json.h"

#include <QDirIterator>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace fitcanyon {
namespace {

bool canBeFilled(const QString& folder)
{
    if (const QFileInfo own(folder); !own.exists())
        return own.path() == folder || canBeFilled(own.path());
    return QFileInfo(folder).isWritable();
}

/// An account without a home, as some cluster jobs have, gets one that lasts as long as the program.
QString usersCacheFolder()
{
    QString usual = QStandardPaths::writableLocation(QStandardPaths::CacheLocation);
    if (canBeFilled(usual))
        return usual;
    static const QTemporaryDir temporary;
    return temporary.isValid() ? temporary.path() : usual;
}

}

QString writableCacheFolder(const QString& folder)
{
    const QFileInfoList parts = QDir(folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
    if (canBeFilled(folder) && std::ranges::all_of(parts, &QFileInfo::isWritable))
        return folder;
    const QDir own(usersCacheFolder() + "/projects/" + digestOf(folder));
    // A file that is rebuilt is renamed into place, which replaces the link and leaves the owner's file alone.
    for (QDirIterator files(folder, QDir::Files | QDir::Readable, QDirIterator::Subdirectories); files.hasNext();) {
        const QFileInfo file = files.nextFileInfo();
        const QFileInfo link(own.filePath(QDir(folder).relativeFilePath(file.filePath())));
        if (file.suffix() != "partial" && !link.exists() && QDir().mkpath(link.path()))
            QFile::link(file.absoluteFilePath(), link.filePath());
    }
    return own.path();
}

}
