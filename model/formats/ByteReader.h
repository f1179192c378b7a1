#pragma once

#include "model/core/Progress.h"

struct BGZF;

namespace fitcanyon {

/// An absolute path in the form that htslib takes, which it can never mistake for a URL. Throws unless it is a file.
QByteArray localFileForHtslib(const QString& path);

/// The bytes of a plain, gzip or bgzip file, whatever its name. A truncated one is an error.
class ByteReader {
public:
    ByteReader(QString path, Progress progress);
    ~ByteReader();
    Q_DISABLE_COPY_MOVE(ByteReader)

    /// Fewer than `size` only at the end.
    size_t read(void* into, size_t size);
    const QString& path() const { return m_path; }

private:
    QString m_path;
    Progress m_progress;
    double m_fileSize;
    BGZF* m_file = nullptr;
};

}
