#include "model/inputs/KeptPipes.h"

#include "model/core/OutputFile.h"
#include "model/core/Pipes.h"

#include <QDir>

namespace fitcanyon {

KeptPipes::KeptPipes(Project& project) : m_folder(project.path + "-inputs")
{
    try {
        project.forEachPath([&](QString& path) { path = isPipe(path) ? keep(path) : path; });
    } catch (...) {
        removeNewCopies();
        throw;
    }
}

KeptPipes::~KeptPipes()
{
    removeNewCopies();
}

void KeptPipes::removeNewCopies()
{
    for (const QString& copy : m_newCopies)
        QFile::remove(copy);
    if (!m_newCopies.isEmpty())
        QDir().rmdir(m_folder);
}

QString KeptPipes::keep(const QString& pipe)
{
    QFile bytes(rereadablePath(pipe));
    QCryptographicHash hash(QCryptographicHash::Sha1);
    if (!bytes.open(QIODevice::ReadOnly) || !hash.addData(&bytes) || !bytes.reset())
        throw Error(pipe, "cannot be read (" + bytes.errorString() + ")");
    // A named pipe's ending may say what format it is.
    const QString ending = QFileInfo(pipe).completeSuffix();
    QString copy = m_folder + "/piped-" + hash.result().toHex().left(12) + (ending.isEmpty() ? ending : '.' + ending);
    if (QFileInfo::exists(copy))
        return copy;
    makeFolder(m_folder);
    m_newCopies << copy;
    OutputFile file(copy);
    for (qint64 left = bytes.size(); left > 0; left -= 1 << 20)
        file.write(bytes.read(1 << 20));
    file.commit();
    return copy;
}

}
