#pragma once

#include <QString>

/// Ctrl+C, and a scheduler's request to end. The work unwinds like a cancelled one, which removes its drafts and locks.
namespace fitcanyon {

void catchInterrupts();
/// Throws Cancelled once a signal has come.
void checkForInterrupt();
/// Ends the program by the signal that came, if any, so that a shell's loop stops too.
void endIfInterrupted();

/// A folder that is removed when this object goes, unless it is kept. It goes also if an interrupt finds the work stuck
/// on a silent pipe, so that nothing unwinds.
class UnfinishedFolder {
public:
    /// An empty path stands for none.
    explicit UnfinishedFolder(QString path);
    ~UnfinishedFolder();
    Q_DISABLE_COPY_MOVE(UnfinishedFolder)

    void keep();

private:
    QString m_path;
};

}
