#include "model/formats/ByteReader.h"

#include "model/core/Error.h"
#include "model/core/Pipes.h"

#include <QFileInfo>
#include <QProcess>

#include <archive.h>
#include <htslib/bgzf.h>
#include <htslib/hfile.h>
#include <htslib/hts.h>

#include <mutex>

namespace fitcanyon {

class ByteReader::Source {
public:
    Source() = default;
    virtual ~Source() = default;
    Q_DISABLE_COPY_MOVE(Source)

    /// 0 at the end, and less on damage.
    virtual qint64 readSome(char* into, size_t most, const Progress& progress) = 0;
    /// How much of the file has been used.
    virtual qint64 position() const = 0;
};

namespace {

class PlainOrGzip : public ByteReader::Source {
public:
    explicit PlainOrGzip(const QString& path) : m_file(bgzf_open(localFileForHtslib(path), "r"), bgzf_close)
    {
        if (!m_file)
            throw Error(path, "cannot be read (" + qt_error_string() + ")");
        if (bgzf_compression(m_file.get()) == bgzf && bgzf_check_EOF(m_file.get()) == 0)
            throw Error(path, "this bgzip file is truncated. Download or copy it again");
    }

    qint64 readSome(char* into, size_t most, const Progress&) override
    {
        const auto count = bgzf_read(m_file.get(), into, most);
        return m_file->errcode == 0 ? count : -1;
    }

    qint64 position() const override { return htell(m_file->fp); }

private:
    std::unique_ptr<BGZF, int (*)(BGZF*)> m_file;
};

class OtherCompression : public ByteReader::Source {
public:
    explicit OtherCompression(const QString& path)
    {
        archive_read_support_filter_bzip2(m_file.get());
        archive_read_support_filter_xz(m_file.get());
        archive_read_support_filter_zstd(m_file.get());
        archive_read_support_format_raw(m_file.get());
        archive_entry* entry = nullptr;
        m_isOpen = archive_read_open_filename(m_file.get(), localFileForHtslib(path), 1 << 16) == ARCHIVE_OK
            && archive_read_next_header(m_file.get(), &entry) == ARCHIVE_OK;
    }

    qint64 readSome(char* into, size_t most, const Progress&) override
    {
        return m_isOpen ? archive_read_data(m_file.get(), into, most) : -1;
    }

    qint64 position() const override { return archive_filter_bytes(m_file.get(), -1); }

private:
    std::unique_ptr<archive, int (*)(archive*)> m_file{archive_read_new(), archive_read_free};
    bool m_isOpen = false;
};

class Starch : public ByteReader::Source {
public:
    explicit Starch(const QString& path)
    {
        m_process.setStandardErrorFile(QProcess::nullDevice());
        m_process.start("unstarch", {QFile::decodeName(localFileForHtslib(path))}, QIODevice::ReadOnly);
        if (!m_process.waitForStarted())
            throw Error(path, "reading .starch needs the program unstarch. Install BEDOPS, which has it");
    }

    ~Starch() override
    {
        m_process.kill();
        m_process.waitForFinished();
    }

    Q_DISABLE_COPY_MOVE(Starch)

    qint64 readSome(char* into, size_t most, const Progress& progress) override
    {
        while (m_process.bytesAvailable() == 0 && m_process.state() != QProcess::NotRunning) {
            progress.check();
            m_process.waitForReadyRead(50);
        }
        if (m_process.bytesAvailable() > 0)
            return m_process.read(into, qint64(most));
        return m_process.exitStatus() == QProcess::NormalExit && m_process.exitCode() == 0 ? 0 : -1;
    }

    qint64 position() const override { return 0; }

private:
    QProcess m_process;
};

std::unique_ptr<ByteReader::Source> sourceFor(const QString& path)
{
    QFile file(rereadablePath(path));
    const QByteArray head = QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) ? file.read(10) : QByteArray();
    if (head.startsWith("\xca\x5c\xad\xe5"))
        return std::make_unique<Starch>(path);
    if (head.left(3) + head.mid(4) == "BZh1AY&SY" || head.startsWith("\xfd\x37zXZ")
        || head.startsWith("\x28\xb5\x2f\xfd"))
        return std::make_unique<OtherCompression>(path);
    return std::make_unique<PlainOrGzip>(path);
}

}

QByteArray localFileForHtslib(const QString& path)
{
    // Every failure reaches the user as one message of ours.
    static std::once_flag quietened;
    std::call_once(quietened, hts_set_log_level, HTS_LOG_OFF);

    const QFileInfo file(rereadablePath(path));
    if (!file.exists())
        throw Error(path, "this file is missing");
    if (file.isDir())
        throw Error(path, "expected a file, but this is a folder");
    return QFile::encodeName(file.absoluteFilePath());
}

ByteReader::ByteReader(QString path, Progress progress)
    : m_path(std::move(path)),
      m_progress(std::move(progress)),
      m_fileSize(double(QFileInfo(rereadablePath(m_path, m_progress)).size())),
      m_source(sourceFor(m_path))
{
}

ByteReader::~ByteReader() = default;

std::string ByteReader::peek(size_t size)
{
    std::string bytes(size, '\0');
    bytes.resize(read(bytes.data(), size));
    return m_peeked = bytes;
}

size_t ByteReader::read(void* into, size_t size)
{
    size_t done = m_peeked.copy(static_cast<char*>(into), size);
    m_peeked.erase(0, done);
    for (qint64 count = 1; count > 0 && done < size; done += count) {
        count = m_source->readSome(static_cast<char*>(into) + done, size - done, m_progress);
        if (count < 0)
            throw Error(m_path, "this compressed file is truncated or damaged. Download or copy it again");
    }
    m_progress.report(double(m_source->position()) / std::max(m_fileSize, 1.0));
    return done;
}

}
