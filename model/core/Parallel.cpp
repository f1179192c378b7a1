#include "model/core/Parallel.h"

#include <QThread>

#include <atomic>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

namespace fitcanyon {
namespace {

std::atomic<int> requestedThreads = 0;
thread_local bool insideParallelTask = false;

/// Clusters often limit a job's address space, of which each thread reserves much for its stack and its heap.
size_t threadsThatFit()
{
#ifdef Q_OS_UNIX
    constexpr rlim_t bytesPerThread = 384 << 20;
    if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0)
        return std::max<size_t>(space.rlim_cur / bytesPerThread, 1);
#endif
    return SIZE_MAX;
}

void runOnThreads(size_t threads, size_t count, const Progress& progress, const std::function<void(size_t)>& task)
{
    std::atomic<size_t> next = 0;
    std::atomic<size_t> done = 0;
    std::mutex failureMutex;
    std::exception_ptr failure;
    size_t failedTask = count;

    const auto work = [&] {
        const bool wasInside = std::exchange(insideParallelTask, insideParallelTask || threads > 1);
        for (size_t index = next++; index < count; index = next++) {
            try {
                progress.check();
                task(index);
                progress.report(double(++done) / double(count));
            } catch (...) {
                const std::lock_guard lock(failureMutex);
                next = count;
                if (index < failedTask) {
                    failedTask = index;
                    failure = std::current_exception();
                }
            }
        }
        insideParallelTask = wasInside;
    };

    std::vector<std::thread> helpers;
    static const size_t mostThreads = threadsThatFit();
    for (size_t i = 1; i < std::min(threads, mostThreads); ++i) {
        try {
            helpers.emplace_back(work);
        } catch (const std::exception&) {
            break; // The system gives no more, so those that run share the tasks.
        }
    }
    work();
    for (std::thread& helper : helpers)
        helper.join();
    if (failure)
        std::rethrow_exception(failure);
}

}

void setThreadCount(int count)
{
    requestedThreads = count;
}

void parallelFor(size_t count, const Progress& progress, const std::function<void(size_t)>& task)
{
    // Asking for the number of cores takes a system call.
    static const size_t allCores = QThread::idealThreadCount();
    const size_t cores = requestedThreads > 0 ? requestedThreads.load() : allCores;
    runOnThreads(insideParallelTask ? 1 : std::min(cores, count), count, progress, task);
}

void parallelWaits(size_t count, const Progress& progress, const std::function<void(size_t)>& task)
{
    runOnThreads(std::min<size_t>(6, count), count, progress, task);
}

}
