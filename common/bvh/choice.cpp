#include "common/bvh/paths.hpp"

#if defined(WARREN_X86_64) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace warren {

#ifdef WARREN_X86_64

std::span<const Kernels* const> usableKernels() {
  // Each path needs all that its WARREN_BEGIN_TARGET names, and a virtual machine may offer any
  // mix. VBMI2 is not used. It marks the processors that keep their clock speed under AVX-512.
#ifdef _MSC_VER
  int basic[4];
  int extended[4];
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
  auto hasAll = [](uint64_t bits, uint64_t wanted) { return (bits & wanted) == wanted; };
  const uint64_t savedBySystem = hasAll(basic[2], 1U << 27) ? _xgetbv(0) : 0;
  const bool hasAvx2 = hasAll(savedBySystem, 0x06) && hasAll(basic[2], 1U << 12) &&  // FMA
                       hasAll(extended[1], 1U << 3 | 1U << 5 | 1U << 8);  // BMI, AVX2, BMI2
  const bool hasAvx512 = hasAvx2 && hasAll(savedBySystem, 0xe6) && hasAll(extended[2], 1U << 6) &&
                         hasAll(extended[1], 3U << 16 | 3U << 30);  // F, DQ, BW, VL
#else
  __builtin_cpu_init();
  const bool hasAvx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                       __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool hasAvx512 = hasAvx2 && __builtin_cpu_supports("avx512f") &&
                         __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                         __builtin_cpu_supports("avx512bw") &&
                         __builtin_cpu_supports("avx512vbmi2");
#endif
  static constexpr std::array kAll = {&kAvx512Kernels, &kAvx2Kernels, &kPortableKernels};
  return std::span(kAll).subspan(hasAvx512 ? 0 : hasAvx2 ? 1 : 2);
}

#else

std::span<const Kernels* const> usableKernels() {
#ifdef WARREN_ARM64
  static constexpr std::array kAll = {&kNeonKernels, &kPortableKernels};
#elif defined(WARREN_WASM)
  static constexpr std::array kAll = {&kWasmKernels, &kPortableKernels};
#else
  static constexpr std::array kAll = {&kPortableKernels};
#endif
  return kAll;
}

#endif

}  // namespace warren
