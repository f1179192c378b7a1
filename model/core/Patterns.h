#pragma once

#include <QRegularExpression>

namespace fitcanyon {

/// A pattern that takes any letter case. It is compiled once and kept, so it must not come from the user.
QRegularExpression anyCase(const QString& pattern);

inline bool mentions(const QString& text, const QString& pattern)
{
    return anyCase(pattern).match(text).hasMatch();
}

}
