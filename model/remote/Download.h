#pragma once

#include "model/core/Progress.h"

namespace fitcanyon {

/// `size` is -1 if the server does not say.
using DownloadListener = std::function<void(qint64 arrived, qint64 size)>;

/// Brings the whole file that a path in the downloads folder stands for, and unpacks it if it is an archive. It goes on
/// from what has arrived before, and appears under its name only when complete.
void download(const QString& path, const DownloadListener& listener, const Progress& progress);

}
