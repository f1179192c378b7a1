#pragma once

#include "model/project/Project.h"

namespace fitcanyon {

/// A project must find its inputs again, so what came through a pipe is stored beside it, in NAME.fitcanyon-inputs.
class KeptPipes {
public:
    /// Points the project at the copies.
    explicit KeptPipes(Project& project);
    /// Removes them again, unless the project has been saved.
    ~KeptPipes();
    Q_DISABLE_COPY_MOVE(KeptPipes)

    void markSaved() { m_newCopies.clear(); }

private:
    QString keep(const QString& pipe);
    void removeNewCopies();

    QString m_folder;
    QStringList m_newCopies;
};

}
