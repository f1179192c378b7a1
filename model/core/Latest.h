#pragma once

#include <QString>

#include <memory>
#include <mutex>

namespace fitcanyon {

/// Keeps the latest of some costly result in memory, under a digest of what it came from. Safe for any thread.
template <class T>
class Latest {
public:
    /// On a miss the old result is let go, so that it and its successor are never in memory together.
    std::shared_ptr<const T> find(const QString& digest) const
    {
        const std::lock_guard lock(m_mutex);
        if (digest != m_digest)
            m_value.reset();
        return m_value;
    }

    void keep(const QString& digest, std::shared_ptr<const T> value) const
    {
        const std::lock_guard lock(m_mutex);
        m_digest = digest;
        m_value = std::move(value);
    }

private:
    mutable std::mutex m_mutex;
    mutable QString m_digest;
    mutable std::shared_ptr<const T> m_value;
};

}
