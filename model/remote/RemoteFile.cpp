#include "model/remote/RemoteFile.h"

#include "model/core/Json.h"
#include "model/core/OutputFile.h"
#include "model/remote/DownloadCache.h"

#include <QFileInfo>
#include <QTemporaryFile>

namespace fitcanyon {
namespace {

constexpr qint64 pieceBytes = 8192;

QString piecePath(const QString& path, uint64_t piece)
{
    return piecesFolderOf(path) + '/' + QString::number(piece);
}

QString headPath(const QString& path)
{
    return piecesFolderOf(path) + "/about";
}

std::pair<HttpHead, QByteArray> requestPieces(const QString& path, qint64 first, qint64 count, const Progress& progress)
{
    const QString address = addressOfPath(path);
    HttpHead head;
    QByteArray bytes;
    const auto begin = [&](const HttpHead& answer) {
        // A file no longer than the range may come as a whole.
        if (answer.size < 0 || (!answer.isPart && (first > 0 || answer.size > count * pieceBytes)))
            throw NoRanges(address, "this server cannot send parts of a file, so it cannot be read remotely");
        head = answer;
        bytes.clear();
        return true;
    };
    httpGet({[&] { return HttpRequest{address, first * pieceBytes, count * pieceBytes}; }, begin,
             [&](const QByteArray& more) { bytes += more; }},
            progress);
    return {head, bytes};
}

void storePieces(const QString& path, qint64 first, const QByteArray& bytes)
{
    // Not synced to disk, which would take longer than fetching: fetch() notices a piece that a power cut has emptied.
    for (qint64 offset = 0; offset < bytes.size(); offset += pieceBytes) {
        const QString target = piecePath(path, first + offset / pieceBytes);
        const QByteArray piece = bytes.mid(offset, pieceBytes);
        QTemporaryFile file(target + ".XXXXXX");
        if (!file.open() || file.write(piece) != piece.size() || !file.flush())
            throw Error(piecesFolderOf(path), "cannot be written (" + file.errorString() + ")");
        if (QFileInfo(target).size() != piece.size())
            QFile::remove(target);
        // It fails if another thread was first.
        file.setAutoRemove(!file.rename(target));
    }
}

}

void RemoteFile::connect(const QString& path, const Progress& progress)
{
    // Enough for a bigWig's header and its list of chromosomes.
    constexpr qint64 firstPieces = 4;
    const auto [head, bytes] = requestPieces(path, 0, firstPieces, progress);
    removeDownload(path);
    makeFolder(piecesFolderOf(path));
    writeFile(headPath(path), QJsonDocument(toJson(head).toObject()).toJson());
    storePieces(path, 0, bytes);
    writeFile(path, bytes.left(pieceBytes));
}

bool RemoteFile::isConnected(const QString& path)
{
    return !addressOfPath(path).isEmpty() && QFileInfo::exists(path) && QFileInfo::exists(headPath(path));
}

RemoteFile::RemoteFile(QString path)
    : m_path(std::move(path)), m_head(fromJson<HttpHead>(QJsonDocument::fromJson(readFile(headPath(m_path))).object()))
{
}

void RemoteFile::fetch(std::span<const Range> ranges, const Progress& progress) const
{
    constexpr qint64 mostPiecesAtOnce = 512;
    std::vector<std::pair<qint64, qint64>> absent;
    qint64 next = 0;
    for (const auto& [offset, size] : ranges) {
        const auto end = qint64(std::min(offset + size, this->size()));
        for (qint64 piece = std::max(qint64(offset) / pieceBytes, next); piece * pieceBytes < end; next = ++piece) {
            if (QFileInfo(piecePath(m_path, piece)).size() == std::min(pieceBytes, m_head.size - piece * pieceBytes))
                continue;
            if (absent.empty() || absent.back().first + absent.back().second != piece
                || absent.back().second == mostPiecesAtOnce)
                absent.emplace_back(piece, 0);
            ++absent.back().second;
        }
    }
    for (const auto& [first, count] : absent) {
        if (!isConnected(m_path))
            throw Error(addressOfPath(m_path),
                        "this is no longer among the downloads. Download it again on the Data tab");
        const auto [head, bytes] = requestPieces(m_path, first, count, progress);
        if (head.size != m_head.size || head.version != m_head.version) {
            removeDownload(m_path);
            throw Error(addressOfPath(m_path),
                        "this file has changed on its server. Download it again on the Data tab");
        }
        storePieces(m_path, first, bytes);
    }
}

std::string RemoteFile::read(Range range) const
{
    std::string bytes;
    const std::lock_guard lock(m_mutex);
    while (bytes.size() < range.size) {
        const uint64_t offset = range.offset + bytes.size();
        const uint64_t index = offset / pieceBytes;
        QFile file(piecePath(m_path, index));
        if (!m_recent.contains(index) && file.open(QIODevice::ReadOnly))
            m_recent.insert(index, new QByteArray(file.readAll()));
        const QByteArray* piece = m_recent.object(index);
        if (!piece || uint64_t(piece->size()) <= offset % pieceBytes)
            throw Error(QFileInfo(m_path).fileName()
                        + " is read remotely, for the training windows and the locus in view only. For more than that, "
                          "download all of it: see File › Downloads, or \"fitcanyon download PROJECT --whole\".");
        bytes += std::string_view(piece->data(), piece->size()).substr(offset % pieceBytes, range.size - bytes.size());
    }
    return bytes;
}

}
