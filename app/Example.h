#pragma once

#include "model/project/Project.h"

namespace fitcanyon {

/// The built-in example, simulated into the user's data folder on first use. What the user saves in it stays.
Project exampleProject(const Progress& progress);

}
