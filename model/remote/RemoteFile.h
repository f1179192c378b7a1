#pragma once

#include "model/remote/Http.h"

#include <QCache>

#include <mutex>
#include <span>

namespace fitcanyon {

/// The server sends a file only as a whole.
class NoRanges : public Error {
public:
    using Error::Error;
};

/// A file that stays on its server, and of which the pieces that have been fetched are kept. Its path in the downloads
/// folder holds just its first piece, which only connect() puts there; so nothing is read from an address that the user
/// has not asked for. Safe to share between threads.
class RemoteFile {
public:
    struct Range {
        uint64_t offset = 0;
        uint64_t size = 0;
    };

    static void connect(const QString& path, const Progress& progress);
    static bool isConnected(const QString& path);

    explicit RemoteFile(QString path);

    uint64_t size() const { return m_head.size; }
    /// Brings what is not here yet of ranges in ascending order, in as few requests as it can.
    void fetch(std::span<const Range> ranges, const Progress& progress) const;
    /// Never uses the network: throws if a piece has not been fetched.
    std::string read(Range range) const;

private:
    QString m_path;
    HttpHead m_head;
    mutable std::mutex m_mutex;
    mutable QCache<uint64_t, QByteArray> m_recent{256};
};

}
