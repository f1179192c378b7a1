#include "model/core/OutputFile.h"

#include <QDir>
#include <QFile>
#include <QSaveFile>
#include <QTemporaryFile>

#include <cerrno>

namespace fitcanyon {
namespace {

bool isStream(const QString& path)
{
    // Names of open descriptors may lead to a plain file, which belongs to whoever opened it.
    if (path == "-" || path.startsWith("/dev/std") || path.startsWith("/dev/fd/") || path.startsWith("/proc/self/fd/"))
        return true;
    const QFileInfo file(path);
    return file.exists() && !file.isFile() && !file.isDir();
}

std::unique_ptr<QFile> openToAppend(const QString& path)
{
    auto file = std::make_unique<QFile>(path);
    // A pipe has no end to seek to.
    const QIODevice::OpenMode mode = QFileInfo(path).isFile() ? QIODevice::Append : QIODevice::WriteOnly;
    if (!(path == "-" ? file->open(stdout, QIODevice::WriteOnly) : file->open(mode)))
        throw writeFailure(path, file->errorString());
    return file;
}

}

Error writeFailure(const QString& path, const QString& reason)
{
    const int code = errno;
    bool isFull = code == ENOSPC;
#ifdef EDQUOT
    isFull |= code == EDQUOT;
#endif
    if (isFull)
        return {path, "cannot be written: the disk is full (" + qt_error_string(code) + ")"};
    if (code == EFBIG)
        return {path, "cannot be written: the disk is full, or limits a file's size (" + qt_error_string(code) + ")"};
    return {path, "cannot be written (" + reason + ")"};
}

OutputFile::OutputFile(const QString& path, Mode mode) : m_path(path)
{
    errno = 0;
    const bool isDirect = mode == Append || isStream(path);
    if (isDirect && mode != Seek) {
        m_file = openToAppend(path);
        return;
    }
    if (isDirect) {
        m_pipe = openToAppend(path);
        m_file = std::make_unique<QTemporaryFile>();
    } else {
        m_file = std::make_unique<QSaveFile>(path);
    }
    if (!m_file->open(m_pipe ? QIODevice::ReadWrite : QIODevice::WriteOnly))
        fail();
}

void OutputFile::write(std::string_view bytes)
{
    if (m_file->write(bytes.data(), qint64(bytes.size())) != qint64(bytes.size()))
        fail();
}

void OutputFile::commit()
{
    // Ctrl+C also ends a program that feeds this one, so the input may only have seemed complete.
    checkForInterrupt();
    // Qt 6.4's commit() overlooks a failure of its own last flush.
    auto* draft = qobject_cast<QSaveFile*>(m_file.get());
    if (!m_file->flush() || (draft && !draft->commit()))
        fail();
    if (!m_pipe)
        return;
    for (m_file->seek(0); !m_file->atEnd();) {
        if (m_pipe->write(m_file->read(1 << 20)) <= 0 || !m_pipe->flush())
            throw writeFailure(m_path, m_pipe->errorString());
    }
}

void OutputFile::fail() const
{
    throw writeFailure(m_path, m_file->errorString());
}

OutputFolder::OutputFolder(const QString& path) : m_path(QDir::cleanPath(path)), m_draft(m_path + ".XXXXXX.partial")
{
    if (QFileInfo::exists(path) && !(QFileInfo(path).isDir() && QDir(path).isEmpty()))
        throw Error(path, "choose a new or an empty folder");
    // A folder within the temporary one has the usual permissions.
    if (!m_draft.isValid() || !QDir().mkdir(filePath({})))
        throw writeFailure(path, qt_error_string());
}

void OutputFolder::commit()
{
    checkForInterrupt();
    QDir().rmdir(m_path);
    if (!QDir().rename(m_draft.filePath("draft"), m_path))
        throw writeFailure(m_path, qt_error_string());
}

void writeFile(const QString& path, const QByteArray& bytes)
{
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

QByteArray readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(path, "cannot be read (" + file.errorString() + ")");
    return file.readAll();
}

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path))
        throw writeFailure(path, qt_error_string());
}

}
