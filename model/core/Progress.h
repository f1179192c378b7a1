#pragma once

#include <QString>

#include <functional>
#include <memory>

namespace fitcanyon {

/// How a long computation reports on itself and learns that it should stop. Safe to use from any thread.
class Progress {
public:
    using Listener = std::function<void(double fraction, const QString& stage)>;

    Progress() = default;
    Progress(std::function<bool()> cancelled, Listener listener);

    /// A stage that covers `from` to `to` of this one's scale. An empty name keeps the current one.
    Progress part(double from, double to, const QString& stage = {}) const;
    /// Can be cancelled but reports nothing, for work whose siblings run beside it.
    Progress silent() const;

    /// Both throw Cancelled once the user has asked to stop.
    void report(double fraction) const;
    void check() const;

private:
    std::function<bool()> m_cancelled;
    Listener m_listener;
    QString m_stage;
    double m_from = 0;
    double m_to = 1;
};

}
