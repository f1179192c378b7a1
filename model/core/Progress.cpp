#include "model/core/Progress.h"

#include "model/core/Error.h"
#include "model/core/Interrupt.h"

#include <algorithm>

namespace fitcanyon {

Progress::Progress(std::function<bool()> cancelled, Listener listener)
    : m_cancelled(std::move(cancelled)), m_listener(std::move(listener))
{
}

Progress Progress::part(double from, double to, const QString& stage) const
{
    Progress result = *this;
    result.m_from = m_from + from * (m_to - m_from);
    result.m_to = m_from + to * (m_to - m_from);
    if (!stage.isEmpty())
        result.m_stage = stage;
    return result;
}

Progress Progress::silent() const
{
    return {m_cancelled, {}};
}

void Progress::report(double fraction) const
{
    check();
    if (m_listener)
        m_listener(m_from + std::clamp(fraction, 0.0, 1.0) * (m_to - m_from), m_stage);
}

void Progress::check() const
{
    checkForInterrupt();
    if (m_cancelled && m_cancelled())
        throw Cancelled();
}

}
