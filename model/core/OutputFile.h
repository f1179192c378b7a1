#pragma once

#include "model/core/Error.h"
#include "model/core/Interrupt.h"

#include <QFileDevice>
#include <QTemporaryDir>

#include <memory>
#include <string_view>

namespace fitcanyon {

/// A file that appears under its name only when complete, so that a full disk or a kill harms nothing.
/// A pipe or a device is written into instead, and "-" is standard output.
class OutputFile {
public:
    enum Mode {
        Replace,
        Seek, ///< The same, for a writer that goes back. A pipe then gets it all at the end.
        Append ///< Not safe in that way: for scratch data that is written in instalments.
    };

    explicit OutputFile(const QString& path, Mode mode = Replace);

    void write(std::string_view bytes);
    void write(const QByteArray& bytes) { write(std::string_view(bytes.data(), bytes.size())); }
    void commit();

    QIODevice& device() { return *m_file; }

private:
    [[noreturn]] void fail() const;

    QString m_path;
    std::unique_ptr<QFileDevice> m_file;
    std::unique_ptr<QFileDevice> m_pipe; ///< Where `m_file` is only a draft for it.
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
    UnfinishedFolder m_unfinished{m_draft.path()};
};

/// For a write that has just failed. It names a full disk, which `reason` often does not.
Error writeFailure(const QString& path, const QString& reason);

void writeFile(const QString& path, const QByteArray& bytes);
QByteArray readFile(const QString& path);
void makeFolder(const QString& path);

}
