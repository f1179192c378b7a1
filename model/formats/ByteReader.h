#pragma once

#include "model/core/Progress.h"

#include <memory>

namespace fitcanyon {

/// An absolute path in the form that htslib takes, which it can never mistake for a URL. Throws unless it is a file
/// or a pipe.
QByteArray localFileForHtslib(const QString& path);

/// The bytes of a file or a pipe, whatever its name: plain, or packed by gzip, bgzip, bzip2, xz, zstd or BEDOPS's
/// starch. A truncated one is an error.
class ByteReader {
public:
    class Source;

    ByteReader(QString path, Progress progress);
    ~ByteReader();
    Q_DISABLE_COPY_MOVE(ByteReader)

    /// Fewer than `size` only at the end.
    size_t read(void* into, size_t size);
    /// Before any read: the first bytes, which read() then gives again.
    std::string peek(size_t size);
    const QString& path() const { return m_path; }

private:
    QString m_path;
    Progress m_progress;
    double m_fileSize;
    std::unique_ptr<Source> m_source;
    std::string m_peeked;
};

}
