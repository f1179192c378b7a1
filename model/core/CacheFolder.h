#pragma once

#include <QString>

namespace fitcanyon {

/// `folder` itself if it can be written. Otherwise one of this user's own, with a link to each file that `folder`
/// already has, so that a colleague's read-only project is not read all over again.
QString writableCacheFolder(const QString& folder);

}
