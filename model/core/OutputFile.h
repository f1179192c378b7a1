#pragma once

#include <QFileDevice>
#include <QTemporaryDir>

#include <memory>
#include <string_view>

namespace fitcanyon {

/// A file that appears under its name only when complete, so that a full disk or a kill harms nothing.
class OutputFile {
public:
    /// Only Replace is safe in that way. Append is for scratch data that is written in instalments.
    enum Mode { Replace, Append };

    explicit OutputFile(const QString& path, Mode mode = Replace);

    void write(std::string_view bytes);
    void write(const QByteArray& bytes) { write(std::string_view(bytes.data(), bytes.size())); }
    void commit();

    QIODevice& device() { return *m_file; }

private:
    [[noreturn]] void fail() const;

    std::unique_ptr<QFileDevice> m_file;
};

/// The same for a folder, which must be new or empty.
class OutputFolder {
public:
    explicit OutputFolder(const QString& path);

    QString filePath(const QString& name) const { return m_draft.filePath("draft/" + name); }
    void commit();

private:
    QString m_path;
    QTemporaryDir m_draft;
};

void writeFile(const QString& path, const QByteArray& bytes);
QByteArray readFile(const QString& path);
void makeFolder(const QString& path);

}
