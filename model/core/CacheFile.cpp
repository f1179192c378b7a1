#include "model/core/CacheFile.h"

#include "model/core/Interrupt.h"
#include "model/core/Json.h"
#include "model/core/OutputFile.h"
#include "model/core/Pipes.h"

#include <QDataStream>
#include <QDateTime>
#include <QDir>
#include <QFileInfo>

#include <libdeflate.h>

#include <climits>
#include <filesystem>
#include <numeric>

namespace fitcanyon {
namespace {

/// Raise it whenever any cached layout or derivation changes.
constexpr quint32 cacheLayoutVersion = 10;
constexpr qint64 arrayAlignment = 8;

struct CacheTrailer {
    qint64 indexOffset;
    quint32 indexChecksum;
    quint32 version;
};

qint64 aligned(qint64 size)
{
    return (size + arrayAlignment - 1) / arrayAlignment * arrayAlignment;
}

}

CacheWriter::CacheWriter(const QString& path, Progress progress)
    : m_progress(std::move(progress)), m_path(path), m_file(path + ".XXXXXX.partial")
{
    makeFolder(QFileInfo(path).path());
    if (!m_file.open())
        throw writeFailure(path, m_file.errorString());
}

void CacheWriter::write(const void* data, size_t size)
{
    if (m_file.write(static_cast<const char*>(data), qint64(size)) != qint64(size) || !m_file.flush())
        throw writeFailure(m_path, m_file.errorString());
}

void CacheWriter::addBytes(int key, std::initializer_list<std::span<const std::byte>> arrays)
{
    CacheExtent& extent = m_sections[key] = {m_file.pos(), {}, 0};
    for (const auto& array : arrays) {
        const auto size = qint64(array.size());
        extent.arrayBytes.push_back(size);
        if (size == 0)
            continue;
        // In pieces, so that a whole chromosome does not keep Cancel waiting.
        constexpr size_t pieceBytes = 1 << 20;
        for (size_t start = 0; start < array.size(); start += pieceBytes) {
            m_progress.check();
            const auto piece = array.subspan(start, std::min(pieceBytes, array.size() - start));
            extent.checksum = libdeflate_crc32(extent.checksum, piece.data(), piece.size());
            write(piece.data(), piece.size());
        }
        write(std::array<char, arrayAlignment>().data(), aligned(size) - size);
    }
}

void CacheWriter::commit(const QString& stamp)
{
    checkForInterrupt();
    QByteArray index;
    QDataStream stream(&index, QIODevice::WriteOnly);
    stream << stamp << header << quint32(m_sections.size());
    for (const auto& [key, extent] : m_sections)
        stream << key << extent.offset << extent.checksum << QList(extent.arrayBytes.begin(), extent.arrayBytes.end());
    const CacheTrailer trailer{m_file.pos(), libdeflate_crc32(0, index.data(), index.size()), cacheLayoutVersion};
    write(index.data(), index.size());
    write(&trailer, sizeof trailer);
    m_file.close();
    // A temporary file is private, but whoever may read the folder should be able to use the cache.
    constexpr QFile::Permissions colleagues = QFile::ReadGroup | QFile::ReadOther;
    m_file.setPermissions(m_file.permissions() | (QFile::permissions(QFileInfo(m_path).path()) & colleagues));

    // No sync to disk: checksums catch what a power cut leaves.
    std::error_code failure;
    std::filesystem::rename(m_file.fileName().toStdU16String(), m_path.toStdU16String(), failure);
    if (failure)
        throw writeFailure(m_path, QString::fromStdString(failure.message()));
    m_file.setAutoRemove(false);
}

CacheFile::CacheFile(QString path, QString stamp, Builder builder, const Progress& progress)
    : m_path(std::move(path)), m_stamp(std::move(stamp)), m_builder(std::move(builder))
{
    const std::optional<QJsonObject> header = readIndex();
    m_header = header ? *header : rebuild(progress);
    m_digest = digestFrom(INT_MIN);
}

QString CacheFile::digestFrom(int firstKey) const
{
    const std::lock_guard lock(m_mutex);
    std::vector<qint64> checksums;
    for (auto section = m_sections.lower_bound(firstKey); section != m_sections.end(); ++section)
        checksums.insert(checksums.end(), {section->first, section->second.checksum});
    return digestOf(checksums);
}

std::optional<QJsonObject> CacheFile::readIndex() const
{
    QFile file(m_path);
    CacheTrailer trailer{};
    const qint64 indexEnd = file.size() - qint64(sizeof trailer);
    if (indexEnd < 0 || !file.open(QIODevice::ReadOnly) || !file.seek(indexEnd))
        return {};
    file.read(reinterpret_cast<char*>(&trailer), sizeof trailer);
    if (trailer.version != cacheLayoutVersion || trailer.indexOffset < 0 || trailer.indexOffset > indexEnd)
        return {};
    file.seek(trailer.indexOffset);
    const QByteArray index = file.read(indexEnd - trailer.indexOffset);
    if (libdeflate_crc32(0, index.data(), index.size()) != trailer.indexChecksum)
        return {};

    QDataStream stream(index);
    QString stamp;
    QJsonObject header;
    quint32 count = 0;
    stream >> stamp >> header >> count;
    if (stamp != m_stamp)
        return {};
    m_sections.clear();
    while (count-- > 0) {
        int key = 0;
        QList<qint64> sizes;
        CacheExtent extent;
        stream >> key >> extent.offset >> extent.checksum >> sizes;
        extent.arrayBytes.assign(sizes.begin(), sizes.end());
        m_sections[key] = extent;
    }
    return header;
}

QJsonObject CacheFile::rebuild(const Progress& progress) const
{
    CacheWriter writer(m_path, progress);
    m_builder(writer, progress);
    writer.commit(m_stamp);
    m_sections = writer.m_sections;
    return writer.header;
}

std::shared_ptr<const CacheSection> CacheFile::map(CacheExtent& extent) const
{
    qint64 size = 0;
    for (const qint64 bytes : extent.arrayBytes)
        size += aligned(bytes);
    auto section = std::make_shared<CacheSection>();
    section->m_file.setFileName(m_path);
    if (!section->m_file.open(QIODevice::ReadOnly) || extent.offset + size >= section->m_file.size())
        return {};
    // One byte more, since an empty range cannot be mapped.
    const uchar* data = section->m_file.map(extent.offset, size + 1);
    section->m_file.close();
    if (!data)
        return {};

    quint32 checksum = 0;
    for (const qint64 bytes : extent.arrayBytes) {
        section->m_arrays.emplace_back(data, bytes);
        checksum = libdeflate_crc32(checksum, data, bytes);
        data += aligned(bytes);
    }
    return checksum == extent.checksum ? section : nullptr;
}

std::shared_ptr<const CacheSection> CacheFile::section(int key) const
{
    const std::lock_guard lock(m_mutex);
    for (const auto& [recentKey, recent] : m_recent) {
        if (recent && recentKey == key)
            return recent;
    }
    if (!m_sections.contains(key))
        return {};
    auto section = map(m_sections[key]);
    if (!section) {
        const auto before = m_sections[key].checksum;
        rebuild({});
        if (m_sections.contains(key) && m_sections[key].checksum == before)
            section = map(m_sections[key]);
    }
    if (!section)
        throw Error("An input changed while the project was open. Open the project again.");
    m_recent[1] = std::exchange(m_recent[0], {key, section});
    return section;
}

void keepLatestFiles(const QString& folder, const QString& pattern, int count)
{
    for (const QFileInfo& file : QDir(folder).entryInfoList({pattern}, QDir::Files, QDir::Time)) {
        if (file.suffix() != "partial" && count-- <= 0)
            QFile::remove(file.filePath());
    }
}

QString stampOfFiles(const QStringList& paths)
{
    std::vector<qint64> marks;
    for (const QString& path : paths) {
        const QFileInfo file(rereadablePath(path));
        if (!file.exists())
            throw Error(path, "this file is missing");
        marks.insert(
            marks.end(),
            {file.size(), file.lastModified().toMSecsSinceEpoch(), file.metadataChangeTime().toMSecsSinceEpoch()});
    }
    return digestOf(marks);
}

}
