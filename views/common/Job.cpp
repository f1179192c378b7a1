#include "views/common/Job.h"

#include "model/core/Error.h"
#include "model/core/Inbox.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThread>

#include <atomic>
#include <future>
#include <list>
#include <mutex>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace fitcanyon {
namespace {

/// Each job has a thread of its own, so that a quick one never waits behind long ones. For the GUI thread alone.
std::list<std::future<void>> jobThreads;

Inbox& guiInbox()
{
    static auto* inbox = new Inbox;
    return *inbox;
}

/// Work takes every core, so it has to give way to painting. On Linux, Qt's priorities do nothing.
void yieldToTheWindow()
{
    QThread::currentThread()->setPriority(QThread::LowPriority);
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
    const auto post = [state, &inbox = guiInbox()](std::function<void()> function) {
        inbox.post([state, function = std::move(function)] { state->stopped ? void() : function(); });
    };
    auto task = [this, post, work = std::move(work),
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
    };
    jobThreads.remove_if([](const std::future<void>& one) {
        return one.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    // The task is moved out, so that what it holds is let go as soon as it ends, and off the GUI thread.
    jobThreads.push_back(std::async(std::launch::async, [task = std::move(task)]() mutable {
        const auto own = std::move(task);
        own();
    }));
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
    jobThreads.clear();
}

}
