#pragma once

#include "model/core/Progress.h"

namespace fitcanyon {

/// Standard input or another descriptor, whose path says nothing of what it holds.
bool isNamelessPipe(const QString& path);

/// Standard input, written "-", or anything else that can be read only once.
bool isPipe(const QString& path);

/// For a pipe, a scratch file with all that came through it, made at the first call and kept while the program runs. So
/// a pipe serves wherever a file does, even as a bigWig, which is not read in order. Any other path is returned as it
/// is.
QString rereadablePath(const QString& path, const Progress& progress = {});

/// Leaves a pipe's name alone.
QString absoluteInputPath(const QString& path);

}
