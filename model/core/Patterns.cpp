#include "model/core/Patterns.h"

#include <QHash>

#include <mutex>

namespace fitcanyon {

QRegularExpression anyCase(const QString& pattern)
{
    static std::mutex mutex;
    static QHash<QString, QRegularExpression> compiled;
    const std::lock_guard lock(mutex);
    if (!compiled.contains(pattern))
        compiled[pattern] = QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
    return compiled[pattern];
}

}
