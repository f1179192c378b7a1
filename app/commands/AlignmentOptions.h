#pragma once

#include "app/commands/Command.h"

namespace fitcanyon {

/// The options of `new` and `add` that say where alignment summaries come from.
QList<QCommandLineOption> alignmentOptions();
void applyAlignmentOptions(AlignmentInputs& alignments, const Invocation& call);

}
