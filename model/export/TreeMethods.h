#pragma once

#include "model/scores/Workspace.h"

namespace fitcanyon {

/// How the project's tree was fitted, for a paper's methods.
QString treeMethods(const Workspace& workspace);

}
