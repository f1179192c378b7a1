#pragma once

#include <atomic>

namespace fitcanyon {

/// Tests clear it, to check that results are the same on every processor.
inline std::atomic<bool> allowWideVectors = true;

#if defined(__x86_64__) && defined(__GNUC__)

template <class Kernel>
[[gnu::target("avx2"), gnu::flatten]] void runWithAvx2(const Kernel& kernel)
{
    kernel();
}

/// Runs `kernel`, and all that it calls inline, compiled for AVX2 if this processor has it. No sum changes its order
/// and no product is fused, so the result is the same to the last bit.
template <class Kernel>
void vectorised(const Kernel& kernel)
{
    allowWideVectors&& __builtin_cpu_supports("avx2") ? runWithAvx2(kernel) : kernel();
}

#else

template <class Kernel>
void vectorised(const Kernel& kernel)
{
    kernel();
}

#endif

}
