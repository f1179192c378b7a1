#include "model/core/Interrupt.h"

#include "model/core/Error.h"

#include <atomic>
#include <csignal>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace fitcanyon {
namespace {

std::atomic<int> caughtSignal = 0;

void noteSignal(int signal)
{
    if (caughtSignal.exchange(signal) != 0)
        return;
#ifdef Q_OS_UNIX
    // Work that waits for a silent pipe never gets to its next check.
    constexpr unsigned secondsToUnwind = 3;
    std::signal(SIGALRM, [](int) { endIfInterrupted(); });
    alarm(secondsToUnwind);
#endif
}

void catchUnlessIgnored(int signal)
{
    if (std::signal(signal, noteSignal) == SIG_IGN)
        std::signal(signal, SIG_IGN);
}

}

void catchInterrupts()
{
    catchUnlessIgnored(SIGINT);
    catchUnlessIgnored(SIGTERM);
#ifdef Q_OS_UNIX
    catchUnlessIgnored(SIGHUP);
    // A write beyond the limit on file size then fails like one to a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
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
