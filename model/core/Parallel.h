#pragma once

#include "model/core/Progress.h"

#include <cstddef>

namespace fitcanyon {

/// 0 means one thread per core. Results never depend on it.
void setThreadCount(int count);

/// Runs `task(0)` to `task(count - 1)` on all cores. If tasks throw, the exception of the first is rethrown here.
/// Called from inside a task, it runs on that task's thread.
void parallelFor(size_t count, const Progress& progress, const std::function<void(size_t)>& task);

/// The same for tasks that mostly wait for a server: as many at once as a web browser asks of one.
void parallelWaits(size_t count, const Progress& progress, const std::function<void(size_t)>& task);

}
