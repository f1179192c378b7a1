#pragma once

#include <QString>

namespace fitcanyon::test {

/// Gives a file to every parser of ours. Returns how many accepted it; anything but an Error escapes.
int readAnything(const QString& path);

}
