#include "model/project/RecoveryFile.h"

#include "model/core/OutputFile.h"
#include "model/project/ProjectFile.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace fitcanyon {
namespace {

const QString recoveryFormatName = "FitCanyon recovery file";

QDir recoveryFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

}

RecoveryFile::RecoveryFile()
    : RecoveryFile(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json"))
{
}

RecoveryFile::RecoveryFile(const QString& path) : m_path(path), m_lock(path + ".lock")
{
    // A window may stay open for weeks, so only its end frees the lock.
    m_lock.setStaleLockTime(0);
}

std::vector<std::shared_ptr<RecoveryFile>> RecoveryFile::abandoned()
{
    std::vector<std::shared_ptr<RecoveryFile>> files;
    for (const QFileInfo& found : recoveryFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        if (auto file = std::make_shared<RecoveryFile>(found.filePath()); file->m_lock.tryLock(0))
            files.push_back(std::move(file));
    }
    return files;
}

void RecoveryFile::write(const UnsavedWork& work)
{
    makeFolder(recoveryFolder().path());
    if (!m_lock.isLocked() && !m_lock.tryLock(0))
        throw writeFailure(m_path, qt_error_string());
    const QJsonObject json{{"format", recoveryFormatName},
                           {"version", projectFormatVersion},
                           {"path", work.edited.path},
                           {"stored", toJson(work.stored)},
                           {"edited", toJson(work.edited)}};
    writeFile(m_path, QJsonDocument(json).toJson(QJsonDocument::Compact));
}

UnsavedWork RecoveryFile::read() const
{
    const QJsonObject json = readVersionedJson(m_path, recoveryFormatName, projectFormatVersion);
    UnsavedWork work;
    work.stored.path = work.edited.path = json["path"].toString();
    readProjectJson(m_path, json["stored"].toObject(), work.stored);
    readProjectJson(m_path, json["edited"].toObject(), work.edited);
    return work;
}

void RecoveryFile::remove()
{
    QFile::remove(m_path);
    m_lock.unlock();
}

}
