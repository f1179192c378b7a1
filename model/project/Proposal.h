#pragma once

#include "model/project/Project.h"

namespace fitcanyon {

/// What a file of intervals most likely holds, from its first rows and, where those leave it open, its name and
/// `feature`.
InputKind proposeKind(const QString& path, const QString& feature);

/// Features and cell types from the files' names and folders, such as `K562.H3K27ac.broadPeak.gz`. The names that one
/// file makes clear help with the others.
std::vector<Input> proposeInputs(const QStringList& paths);

/// A file's name without its folder, its format's ending and .gz.
QString stemOf(const QString& path);

}
