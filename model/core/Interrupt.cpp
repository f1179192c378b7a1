#include "model/core/Interrupt.h"

#include "model/core/Error.h"

#include <QDir>

#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>

namespace fitcanyon {
namespace {

std::atomic<int> caughtSignal = 0;
std::mutex unfinishedMutex;
QStringList unfinishedFolders;

void noteSignal(int signal)
{
    caughtSignal = signal;
}

/// Work that waits for a silent pipe never gets to its next check.
void endStuckWork()
{
    using namespace std::chrono_literals;
    // A signal handler may not wake a thread, so this one looks.
    while (caughtSignal == 0)
        std::this_thread::sleep_for(200ms);
    std::this_thread::sleep_for(2s);
    const std::lock_guard lock(unfinishedMutex);
    for (const QString& folder : unfinishedFolders)
        QDir(folder).removeRecursively();
    endIfInterrupted();
}

void catchUnlessIgnored(int signal)
{
    if (std::signal(signal, noteSignal) == SIG_IGN)
        std::signal(signal, SIG_IGN);
}

}

void catchInterrupts()
{
    // A write beyond the limit on file size then fails like one to a full disk.
#ifdef Q_OS_UNIX
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    try {
        std::thread(endStuckWork).detach();
    } catch (const std::system_error&) {
        return; // Without it, a caught signal might never end the program.
    }
    catchUnlessIgnored(SIGINT);
    catchUnlessIgnored(SIGTERM);
#ifdef Q_OS_UNIX
    catchUnlessIgnored(SIGHUP);
#endif
}

UnfinishedFolder::UnfinishedFolder(QString path) : m_path(std::move(path))
{
    const std::lock_guard lock(unfinishedMutex);
    if (!m_path.isEmpty())
        unfinishedFolders << m_path;
}

UnfinishedFolder::~UnfinishedFolder()
{
    if (!m_path.isEmpty())
        QDir(m_path).removeRecursively();
    keep();
}

void UnfinishedFolder::keep()
{
    const std::lock_guard lock(unfinishedMutex);
    unfinishedFolders.removeOne(m_path);
    m_path.clear();
}

void checkForInterrupt()
{
    if (caughtSignal != 0)
        throw Cancelled();
}

void endIfInterrupted()
{
    if (const int signal = caughtSignal; signal != 0) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

}
