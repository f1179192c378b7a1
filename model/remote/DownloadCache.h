#pragma once

#include <QString>

#include <vector>

/// The folder of downloads that all of a user's projects share. It mirrors the addresses, so a path within it and an
/// address stand for each other: a project file holds addresses, and the program works with paths.
namespace fitcanyon {

QString downloadsFolder();

bool isAddress(const QString& text);

/// Throws for an address that would lead out of the folder.
QString pathOfAddress(const QString& address);

/// Empty for a path outside the folder.
QString addressOfPath(const QString& path);

/// An archive is unpacked into a folder of its own name.
bool isArchive(const QString& path);

/// The download that brings a path: itself, or the archive that it lies in.
QString downloadHolding(const QString& path);

/// The folder beside a file that holds its fetched pieces, if it is read remotely.
inline QString piecesFolderOf(const QString& path)
{
    return path + ".pieces";
}

/// The folder beside a file's place that holds what has arrived of it.
inline QString unfinishedFolderOf(const QString& path)
{
    return path + ".unfinished";
}

struct CachedDownload {
    enum State { Whole, Remote, Unfinished };

    QString path;
    State state = Whole;
    double bytes = 0;

    QString describeState() const;
};

std::vector<CachedDownload> cachedDownloads();

/// With its pieces, and whatever is unfinished of it.
void removeDownload(const QString& path);

}
