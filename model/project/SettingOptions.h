#pragma once

#include "model/core/NumberOption.h"
#include "model/project/Project.h"

/// The numbers among a project's settings, as the window, the commands and the project's file take them.
namespace fitcanyon {

constexpr NumberOption minBitsOption{"min-bits", "Make no split that gains fewer bits.", 0.5, 1e9, defaultMinBits, 1};
constexpr NumberOption priorSitesOption{
    "prior", "Pseudo-sites in the prior; 0 is maximum likelihood.", 0, 1e9, defaultPriorSites, 1};
constexpr NumberOption trainingWindowOption{
    "window", "With --train: use this many bases around the middle of each row.", 0, 1e7, 0};

}
