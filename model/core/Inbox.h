#pragma once

#include <QCoreApplication>

#include <deque>
#include <mutex>

namespace fitcanyon {

/// Runs functions from any thread on its own, in order. Unlike a queued call, its lock is one that ThreadSanitizer
/// sees.
class Inbox : public QObject {
public:
    void post(std::function<void()> function)
    {
        const std::lock_guard lock(m_mutex);
        m_waiting.push_back(std::move(function));
        QCoreApplication::postEvent(this, new QEvent(QEvent::User));
    }

private:
    void customEvent(QEvent*) override
    {
        std::unique_lock lock(m_mutex);
        const std::function<void()> function = std::move(m_waiting.front());
        m_waiting.pop_front();
        lock.unlock();
        function();
    }

    std::mutex m_mutex;
    std::deque<std::function<void()>> m_waiting;
};

}
