#pragma once

#include "model/canyon/CanyonModel.h"

namespace fitcanyon {

/// How the model was fitted, as sentences for a paper's methods.
QString canyonMethods(const CanyonModel& model);

}
