#pragma once

#include "model/inputs/Vocabulary.h"
