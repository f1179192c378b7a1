#pragma once

#include "model/core/Progress.h"

#include <QFile>
#include <QJsonObject>
#include <QTemporaryFile>

#include <cstring>
#include <map>
#include <mutex>
#include <span>

namespace fitcanyon {

/// Where a section's arrays lie in a cache file.
struct CacheExtent {
    qint64 offset = 0;
    std::vector<qint64> arrayBytes;
    quint32 checksum = 0;
};

/// Writes a cache file: numbered sections (one per chromosome, as a rule) of a few arrays each, and a JSON header.
class CacheWriter {
public:
    explicit CacheWriter(const QString& path, Progress progress = {});

    template <class... Array>
    void addSection(int key, const Array&... arrays)
    {
        addBytes(key, {std::as_bytes(std::span(arrays))...});
    }

    QJsonObject header;

private:
    friend class CacheFile;

    void addBytes(int key, std::initializer_list<std::span<const std::byte>> arrays);
    void write(const void* data, size_t size);
    void commit(const QString& stamp);

    Progress m_progress;
    QString m_path;
    QTemporaryFile m_file;
    std::map<int, CacheExtent> m_sections;
};

/// One section, mapped into memory for as long as it is held.
class CacheSection {
public:
    template <class T>
    std::span<const T> array(int index) const
    {
        return {reinterpret_cast<const T*>(m_arrays[index].data()), m_arrays[index].size() / sizeof(T)};
    }

private:
    friend class CacheFile;

    QFile m_file;
    std::vector<std::span<const uchar>> m_arrays;
};

/// Derived data on disk. It is rebuilt whenever it is absent, out of date or damaged, so it can always be deleted.
class CacheFile {
public:
    using Builder = std::function<void(CacheWriter&, const Progress&)>;

    /// `stamp` says what the content came from. `builder` is kept, to mend damage that shows later.
    CacheFile(QString path, QString stamp, Builder builder, const Progress& progress);

    const QJsonObject& header() const { return m_header; }
    /// Depends on the content alone, not on where or when it was built.
    const QString& digest() const { return m_digest; }
    /// The same of the sections from one key on.
    QString digestFrom(int firstKey) const;

    /// Null if there is no such section.
    std::shared_ptr<const CacheSection> section(int key) const;

private:
    std::optional<QJsonObject> readIndex() const;
    QJsonObject rebuild(const Progress& progress) const;
    std::shared_ptr<const CacheSection> map(CacheExtent& extent) const;

    QString m_path;
    QString m_stamp;
    Builder m_builder;
    QJsonObject m_header;
    QString m_digest;

    mutable std::mutex m_mutex;
    mutable std::map<int, CacheExtent> m_sections;
    /// Only the latest two stay mapped, which bounds the memory of a pass over the genome.
    mutable std::array<std::pair<int, std::shared_ptr<const CacheSection>>, 2> m_recent;
};

/// Bounds a cache whose files are named after what they came from.
void keepLatestFiles(const QString& folder, const QString& pattern, int count);

/// Changes whenever one of the files does. Throws if one is missing.
QString stampOfFiles(const QStringList& paths);

}
