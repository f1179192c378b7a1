#pragma once

#include <QJsonObject>
#include <QStringList>

namespace fitcanyon {

/// Three-way merge: `theirs`, with the changes that lead from `base` to `ours`.
///
/// Objects merge key by key, and lists of objects or of absolute paths item by item. Any other list is one value, and
/// so is an object with a "digest", which is a result that only makes sense whole. Where both sides have changed one
/// value, ours is kept and its keys, as in "tree/prior", are added to `conflicts`.
QJsonObject mergeJson(const QJsonObject& base, const QJsonObject& ours, const QJsonObject& theirs,
                      QStringList& conflicts);

}
