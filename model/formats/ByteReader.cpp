#include "model/formats/ByteReader.h"

#include "model/core/Error.h"

#include <QFileInfo>

#include <htslib/bgzf.h>
#include <htslib/hfile.h>
#include <htslib/hts.h>

#include <cstring>
#include <mutex>

namespace fitcanyon {

QByteArray localFileForHtslib(const QString& path)
{
    // Every failure reaches the user as one message of ours.
    static std::once_flag quietened;
    std::call_once(quietened, hts_set_log_level, HTS_LOG_OFF);

    const QFileInfo file(path);
    if (!file.exists())
        throw Error(path, "this file is missing");
    if (file.isDir())
        throw Error(path, "expected a file, but this is a folder");
    return QFile::encodeName(file.absoluteFilePath());
}

ByteReader::ByteReader(QString path, Progress progress)
    : m_path(std::move(path)), m_progress(std::move(progress)), m_fileSize(double(QFileInfo(m_path).size()))
{
    m_file = bgzf_open(localFileForHtslib(m_path), "r");
    if (!m_file)
        throw Error(m_path, "cannot be read (" + qt_error_string() + ")");
    if (bgzf_compression(m_file) == bgzf && bgzf_check_EOF(m_file) == 0) {
        bgzf_close(m_file);
        throw Error(m_path, "this bgzip file is truncated. Download or copy it again");
    }
}

ByteReader::~ByteReader()
{
    bgzf_close(m_file);
}

size_t ByteReader::read(void* into, size_t size)
{
    const auto count = bgzf_read(m_file, into, size);
    if (count < 0 || m_file->errcode != 0)
        throw Error(m_path, "this compressed file is truncated or damaged. Download or copy it again");
    m_progress.report(double(htell(m_file->fp)) / std::max(m_fileSize, 1.0));
    return count;
}

}
