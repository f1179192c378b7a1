#pragma once

#include <span>

namespace fitcanyon {

/// How far two annotations go together, in standard errors; below 0 if they avoid each other. Each is a list of values
/// along the genome, with NaN for missing, and counts as high above its mean.
///
/// Neighbouring bases are alike, so their number says nothing about chance. Chance is instead what is seen when one
/// annotation is slid along the other, which keeps the lengths and clusters of both. It is 0 unless the overlap as they
/// lie is beyond that of every such shift.
double associationBeyondChance(std::span<const float> first, std::span<const float> second);

}
