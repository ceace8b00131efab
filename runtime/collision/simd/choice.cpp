#include "runtime/collision/simd/paths.hpp"

#if defined(WARREN_X86_64) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace warren {

#ifdef WARREN_X86_64

std::span<const Kernels* const> usableKernels() {
  // VBMI2 is not used. It marks the processors that keep their clock speed under AVX-512.
#ifdef _MSC_VER
  int basic[4];
  int extended[4];
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
  const uint64_t savedBySystem = (basic[2] & 1 << 27) != 0 ? _xgetbv(0) : 0;
  const bool hasAvx2 = (savedBySystem & 0x06) == 0x06 && (extended[1] & 1 << 5) != 0;
  const bool hasAvx512 = (savedBySystem & 0xe6) == 0xe6 && (extended[2] & 1 << 6) != 0;
#else
  __builtin_cpu_init();
  const bool hasAvx2 = __builtin_cpu_supports("avx2");
  const bool hasAvx512 = __builtin_cpu_supports("avx512vbmi2");
#endif
  static constexpr std::array kAll = {&kAvx512Kernels, &kAvx2Kernels, &kPortableKernels};
  return std::span(kAll).subspan(hasAvx512 ? 0 : hasAvx2 ? 1 : 2);
}

#else

std::span<const Kernels* const> usableKernels() {
#ifdef WARREN_ARM64
  static constexpr std::array kAll = {&kNeonKernels, &kPortableKernels};
#else
  static constexpr std::array kAll = {&kPortableKernels};
#endif
  return kAll;
}

#endif

}  // namespace warren
