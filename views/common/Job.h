#pragma once

#include "model/core/Progress.h"

#include <QObject>

namespace fitcanyon {

/// What work on a background thread can do besides compute.
struct JobContext {
    Progress progress;
    /// Runs a function on the GUI thread, unless the job has been cancelled, replaced or destroyed by then.
    std::function<void(std::function<void()>)> post;
};

/// Runs one piece of work at a time off the GUI thread. Starting another cancels the first and drops its answer.
/// Nothing waits for cancelled work, so it must hold by value whatever it uses.
class Job : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    ~Job() override;

    /// `work(context)` runs in the background, and `done(result)` on the GUI thread. A failure is signalled instead.
    template <class Work, class Done>
    void start(Work work, Done done)
    {
        run([work = std::move(work), done = std::move(done)](const JobContext& context) -> std::function<void()> {
            return [done, result = work(context)] { done(result); };
        });
    }

    void cancel();
    bool isRunning() const { return m_state != nullptr; }
    double fraction() const;
    QString stage() const;

    /// Before the program ends.
    static void waitForAll();

signals:
    void runningChanged();
    void failed(const QString& message);
    /// By the user, through requestCancel().
    void cancelled();

public slots:
    void requestCancel();

private:
    struct State;

    void run(std::function<std::function<void()>(const JobContext&)> work);

    std::shared_ptr<State> m_state;
};

}
