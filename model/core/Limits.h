#pragma once

/// The limits that docs/formats.md states. Each is far above real use; past it, input is refused.
namespace fitcanyon::limits {

constexpr int lineBytes = 64 << 20;
constexpr int chromosomeLength = 2'000'000'000;
constexpr int chromosomes = 1'000'000;
constexpr int levels = 250;
constexpr int statesPerFile = 65'000;
constexpr int features = 128;
constexpr int cellTypes = 4'000;
constexpr int remoteLocus = 2'200'000;
constexpr int summaries = 18'000'000;

}
