#include "views/common/Job.h"

#include "model/core/Error.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

#include <atomic>
#include <mutex>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace fitcanyon {
namespace {

/// Qt's own pool has a thread for each core, so a quick job would wait behind long ones.
QThreadPool& jobPool()
{
    static QThreadPool pool;
    pool.setMaxThreadCount(64);
    pool.setThreadPriority(QThread::LowPriority);
    return pool;
}

/// Work takes every core, so it has to give way to painting. On Linux, Qt's priorities do nothing.
void yieldToTheWindow()
{
#ifdef Q_OS_LINUX
    constexpr int niceness = 8;
    setpriority(PRIO_PROCESS, gettid(), niceness);
#endif
}

}

struct Job::State {
    std::atomic<bool> stopped = false;
    std::mutex mutex;
    double fraction = 0;
    QString stage;
};

Job::~Job()
{
    if (m_state)
        m_state->stopped = true;
}

void Job::run(std::function<std::function<void()>(const JobContext&)> work)
{
    if (m_state)
        m_state->stopped = true;
    const auto state = m_state = std::make_shared<State>();
    const auto listen = [state](double fraction, const QString& stage) {
        const std::lock_guard lock(state->mutex);
        state->fraction = std::max(state->fraction, fraction);
        state->stage = stage;
    };
    // `stopped` is set on the GUI thread before the job goes, so while it is clear there, `this` is alive.
    const auto post = [state](std::function<void()> function) {
        QMetaObject::invokeMethod(
            qApp, [state, function = std::move(function)] { state->stopped ? void() : function(); },
            Qt::QueuedConnection);
    };
    jobPool().start([this, post, work = std::move(work),
                     context = JobContext{{[state] { return state->stopped.load(); }, listen}, post}] {
        yieldToTheWindow();
        std::function<void()> conclude;
        try {
            conclude = work(context);
        } catch (const std::exception& failure) {
            conclude = [this, message = describeFailure(failure)] { emit failed(message); };
        }
        post([this, conclude] {
            m_state.reset();
            const QPointer<Job> self(this);
            conclude();
            if (self)
                emit runningChanged();
        });
    });
    emit runningChanged();
}

void Job::cancel()
{
    if (!m_state)
        return;
    std::exchange(m_state, nullptr)->stopped = true;
    emit runningChanged();
}

void Job::requestCancel()
{
    if (!m_state)
        return;
    std::exchange(m_state, nullptr)->stopped = true;
    emit cancelled();
    emit runningChanged();
}

double Job::fraction() const
{
    if (!m_state)
        return 0;
    const std::lock_guard lock(m_state->mutex);
    return m_state->fraction;
}

QString Job::stage() const
{
    if (!m_state)
        return {};
    const std::lock_guard lock(m_state->mutex);
    return m_state->stage;
}

void Job::waitForAll()
{
    jobPool().waitForDone();
}

}
