#include "model/core/OutputFile.h"

#include "model/core/Error.h"

#include <QDir>
#include <QFile>
#include <QSaveFile>

namespace fitcanyon {

OutputFile::OutputFile(const QString& path, Mode mode)
    : m_file(mode == Append ? static_cast<QFileDevice*>(new QFile(path)) : new QSaveFile(path))
{
    if (!m_file->open(mode == Append ? QIODevice::Append : QIODevice::WriteOnly))
        fail();
}

void OutputFile::write(std::string_view bytes)
{
    if (m_file->write(bytes.data(), qint64(bytes.size())) != qint64(bytes.size()))
        fail();
}

void OutputFile::commit()
{
    // Qt 6.4's commit() overlooks a failure of its own last flush.
    auto* draft = qobject_cast<QSaveFile*>(m_file.get());
    if (!m_file->flush() || (draft && !draft->commit()))
        fail();
}

void OutputFile::fail() const
{
    throw Error(m_file->fileName(), "cannot be written (" + m_file->errorString() + ")");
}

OutputFolder::OutputFolder(const QString& path) : m_path(QDir::cleanPath(path)), m_draft(m_path + ".XXXXXX.partial")
{
    if (QFileInfo::exists(path) && !(QFileInfo(path).isDir() && QDir(path).isEmpty()))
        throw Error(path, "choose a new or an empty folder");
    // A folder within the temporary one has the usual permissions.
    if (!m_draft.isValid() || !QDir().mkdir(filePath({})))
        throw Error(path, "this folder cannot be created");
}

void OutputFolder::commit()
{
    QDir().rmdir(m_path);
    if (!QDir().rename(m_draft.filePath("draft"), m_path))
        throw Error(m_path, "this folder cannot be created");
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
        throw Error(path, "this folder cannot be created");
}

}
