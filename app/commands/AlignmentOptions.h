#pragma once

#include "app/commands/Command.h"

namespace fitcanyon {

/// The options of `new` and `add` that say where alignment summaries come from.
QList<QCommandLineOption> alignmentOptions();
void applyAlignmentOptions(AlignmentInputs& alignments, const Invocation& call);

inline const QCommandLineOption publishedInsightOption{
    "published", "Use INSIGHT as published, with no correction for sequence or for few or distant outgroups."};
/// The project's data under the model that the call asks for.
std::shared_ptr<const Dataset> loadWithModel(Project& project, const Invocation& call);

}
