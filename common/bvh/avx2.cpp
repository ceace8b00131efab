// The kernels for AVX2.
#include "common/bvh/paths.hpp"

#ifdef WARREN_X86_64
#include <immintrin.h>

WARREN_BEGIN_TARGET("avx2,fma,bmi,bmi2")
namespace warren {
namespace {

struct Floats {
  static constexpr size_t kLanes = 8;
  static Floats of(float value) { return {_mm256_set1_ps(value)}; }
  static Floats load(const void* from) {
    return {_mm256_loadu_ps(static_cast<const float*>(from))};
  }

  __m256 lanes;
};

inline void store(Floats a, float* to) { _mm256_storeu_ps(to, a.lanes); }
inline Floats operator+(Floats a, Floats b) { return {_mm256_add_ps(a.lanes, b.lanes)}; }
inline Floats operator-(Floats a, Floats b) { return {_mm256_sub_ps(a.lanes, b.lanes)}; }
inline Floats operator*(Floats a, Floats b) { return {_mm256_mul_ps(a.lanes, b.lanes)}; }
inline Floats operator/(Floats a, Floats b) { return {_mm256_div_ps(a.lanes, b.lanes)}; }
inline Floats min(Floats a, Floats b) { return {_mm256_min_ps(a.lanes, b.lanes)}; }
inline Floats max(Floats a, Floats b) { return {_mm256_max_ps(a.lanes, b.lanes)}; }
inline Floats minBits(Floats a, Floats b) {
  return {_mm256_castsi256_ps(
      _mm256_min_epi32(_mm256_castps_si256(a.lanes), _mm256_castps_si256(b.lanes)))};
}
inline Floats maxBits(Floats a, Floats b) {
  return {_mm256_castsi256_ps(
      _mm256_max_epi32(_mm256_castps_si256(a.lanes), _mm256_castps_si256(b.lanes)))};
}
inline __m256i isAbove(Floats a, Floats b) {
  return _mm256_cmpgt_epi32(_mm256_castps_si256(a.lanes), _mm256_castps_si256(b.lanes));
}
inline unsigned aboveBits(Floats a, Floats b) {
  return unsigned(_mm256_movemask_ps(_mm256_castsi256_ps(isAbove(a, b))));
}
inline Floats multiplyAdd(Floats a, Floats b, Floats c) {
  return {_mm256_fmadd_ps(a.lanes, b.lanes, c.lanes)};
}
inline Floats sqrt(Floats a) { return {_mm256_sqrt_ps(a.lanes)}; }
inline Floats abs(Floats a) { return {_mm256_andnot_ps(_mm256_set1_ps(-0.0F), a.lanes)}; }
inline unsigned atMost(Floats a, Floats b) {
  return unsigned(_mm256_movemask_ps(_mm256_cmp_ps(a.lanes, b.lanes, _CMP_LE_OQ)));
}
inline Floats ifAtMost(Floats a, Floats b, Floats then, Floats otherwise) {
  const __m256 holds = _mm256_cmp_ps(a.lanes, b.lanes, _CMP_LE_OQ);
  return {_mm256_blendv_ps(otherwise.lanes, then.lanes, holds)};
}

inline __m256i loadWords(const uint32_t* words) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(words));
}

template <int kShift, size_t kEntries>
inline Floats lookUp(const Sixteen<Floats>& table, const uint32_t* words) {
  const __m256i entries = _mm256_srli_epi32(loadWords(words), kShift);
  const __m256 low = _mm256_permutevar8x32_ps(table[0].lanes, entries);
  if (kEntries == Floats::kLanes) return {low};
  const __m256 isHigh = _mm256_castsi256_ps(_mm256_slli_epi32(loadWords(words), 28 - kShift));
  return {_mm256_blendv_ps(low, _mm256_permutevar8x32_ps(table[1].lanes, entries), isHigh)};
}

struct Ranks {
  static constexpr size_t kLanes = Floats::kLanes;
  __m256i lanes;
};

inline Ranks rank(Floats value, Floats bound, const uint32_t* laneNumbers) {
  const __m256i coarse =
      _mm256_andnot_si256(_mm256_set1_epi32(kLaneBits), _mm256_castps_si256(value.lanes));
  return {_mm256_or_si256(_mm256_or_si256(coarse, loadWords(laneNumbers)), isAbove(value, bound))};
}

inline uint32_t leastAbove(const Sixteen<Ranks>& ranks, uint32_t floor) {
  const __m256i floors = _mm256_set1_epi32(int(floor));
  const __m256i eight = _mm256_min_epu32(_mm256_sub_epi32(ranks[0].lanes, floors),
                                         _mm256_sub_epi32(ranks[1].lanes, floors));
  const __m128i four =
      _mm_min_epu32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
  const __m128i two = _mm_min_epu32(four, _mm_shuffle_epi32(four, 0x4e));
  return uint32_t(_mm_cvtsi128_si32(_mm_min_epu32(two, _mm_shuffle_epi32(two, 0xb1))));
}

#include "common/bvh/axes_sse.inc"
#include "common/bvh/kernels.inc"

}  // namespace

const Kernels kAvx2Kernels = kernelsNamed("avx2");

}  // namespace warren
WARREN_END_TARGET
#endif
