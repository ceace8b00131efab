// The kernels for AVX2, and the choice of them at run time.
#include "runtime/collision/kernels.hpp"

#ifdef WARREN_X86_64
#include <immintrin.h>
#ifdef _MSC_VER
#include <intrin.h>
#endif

// Only what is defined below may use AVX2. A compiler flag would also reach inline functions of the
// headers above, and the linker might then give those to the whole program.
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

namespace warren {
namespace {

constexpr const char* kName = "avx2";

struct Float8 {
  __m256 lanes;
};

inline Float8 broadcast(float value) { return {_mm256_set1_ps(value)}; }
inline Float8 load(const void* from) { return {_mm256_loadu_ps(static_cast<const float*>(from))}; }
inline void store(Float8 a, float* to) { _mm256_storeu_ps(to, a.lanes); }
inline Float8 operator+(Float8 a, Float8 b) { return {_mm256_add_ps(a.lanes, b.lanes)}; }
inline Float8 operator-(Float8 a, Float8 b) { return {_mm256_sub_ps(a.lanes, b.lanes)}; }
inline Float8 operator*(Float8 a, Float8 b) { return {_mm256_mul_ps(a.lanes, b.lanes)}; }
inline Float8 operator/(Float8 a, Float8 b) { return {_mm256_div_ps(a.lanes, b.lanes)}; }
inline Float8 min(Float8 a, Float8 b) { return {_mm256_min_ps(a.lanes, b.lanes)}; }
inline Float8 max(Float8 a, Float8 b) { return {_mm256_max_ps(a.lanes, b.lanes)}; }
inline Float8 sqrt(Float8 a) { return {_mm256_sqrt_ps(a.lanes)}; }
inline Float8 abs(Float8 a) { return {_mm256_andnot_ps(_mm256_set1_ps(-0.0F), a.lanes)}; }
inline unsigned atMost(Float8 a, Float8 b) {
  return unsigned(_mm256_movemask_ps(_mm256_cmp_ps(a.lanes, b.lanes, _CMP_LE_OQ)));
}

#include "runtime/collision/simd/kernels.inc"

}  // namespace
}  // namespace warren

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

const warren::Kernels& warren::fastestKernels() {
#ifdef _MSC_VER
  int basic[4];
  int extended[4];
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
  const bool systemSavesAvx = (basic[2] & 1 << 27) != 0 && (_xgetbv(0) & 6) == 6;
  const bool hasAvx2 = systemSavesAvx && (extended[1] & 1 << 5) != 0;
#else
  __builtin_cpu_init();
  const bool hasAvx2 = __builtin_cpu_supports("avx2");
#endif
  return hasAvx2 ? kKernels : baselineKernels();
}

#else

const warren::Kernels& warren::fastestKernels() { return baselineKernels(); }

#endif
