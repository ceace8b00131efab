// The kernels for AVX2.
#include "runtime/collision/simd/paths.hpp"

#ifdef WARREN_X86_64
#include <immintrin.h>

WARREN_BEGIN_TARGET("avx2,bmi,bmi2")
namespace warren {
namespace {

struct Float8 {
  static constexpr size_t kLanes = 8;
  static Float8 of(float value) { return {_mm256_set1_ps(value)}; }
  static Float8 load(const void* from) {
    return {_mm256_loadu_ps(static_cast<const float*>(from))};
  }

  __m256 lanes;
};

inline void store(Float8 a, float* to) { _mm256_storeu_ps(to, a.lanes); }
inline Float8 operator+(Float8 a, Float8 b) { return {_mm256_add_ps(a.lanes, b.lanes)}; }
inline Float8 operator-(Float8 a, Float8 b) { return {_mm256_sub_ps(a.lanes, b.lanes)}; }
inline Float8 operator*(Float8 a, Float8 b) { return {_mm256_mul_ps(a.lanes, b.lanes)}; }
inline Float8 operator/(Float8 a, Float8 b) { return {_mm256_div_ps(a.lanes, b.lanes)}; }
inline Float8 min(Float8 a, Float8 b) { return {_mm256_min_ps(a.lanes, b.lanes)}; }
inline Float8 max(Float8 a, Float8 b) { return {_mm256_max_ps(a.lanes, b.lanes)}; }
inline Float8 minBits(Float8 a, Float8 b) {
  return {_mm256_castsi256_ps(
      _mm256_min_epi32(_mm256_castps_si256(a.lanes), _mm256_castps_si256(b.lanes)))};
}
inline Float8 maxBits(Float8 a, Float8 b) {
  return {_mm256_castsi256_ps(
      _mm256_max_epi32(_mm256_castps_si256(a.lanes), _mm256_castps_si256(b.lanes)))};
}
inline Float8 sqrt(Float8 a) { return {_mm256_sqrt_ps(a.lanes)}; }
inline Float8 abs(Float8 a) { return {_mm256_andnot_ps(_mm256_set1_ps(-0.0F), a.lanes)}; }
inline unsigned atMost(Float8 a, Float8 b) {
  return unsigned(_mm256_movemask_ps(_mm256_cmp_ps(a.lanes, b.lanes, _CMP_LE_OQ)));
}
inline Float8 ifAtMost(Float8 a, Float8 b, Float8 then, Float8 otherwise) {
  const __m256 holds = _mm256_cmp_ps(a.lanes, b.lanes, _CMP_LE_OQ);
  return {_mm256_blendv_ps(otherwise.lanes, then.lanes, holds)};
}

#include "runtime/collision/simd/pair.inc"

using Float16 = Pair<Float8>;

inline __m256i loadWords(const uint32_t* words) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(words));
}

template <int kShift>
inline Float8 lookUpHalf(const Float16& table, __m256i words) {
  const __m256i entries = _mm256_srli_epi32(words, kShift);
  const __m256 isHigh = _mm256_castsi256_ps(_mm256_slli_epi32(words, 28 - kShift));
  return {_mm256_blendv_ps(_mm256_permutevar8x32_ps(table.low.lanes, entries),
                           _mm256_permutevar8x32_ps(table.high.lanes, entries), isHigh)};
}

template <int kShift>
inline Float16 lookUp(const Float16& table, const uint32_t* words) {
  return {lookUpHalf<kShift>(table, loadWords(words)),
          lookUpHalf<kShift>(table, loadWords(words + 8))};
}

struct Ranks {
  __m256i low, high;
};

inline __m256i rankHalf(Float8 value, Float8 bound, const uint32_t* laneNumbers) {
  const __m256i coarse =
      _mm256_andnot_si256(_mm256_set1_epi32(kLaneBits), _mm256_castps_si256(value.lanes));
  const __m256i fails = _mm256_castps_si256(_mm256_cmp_ps(value.lanes, bound.lanes, _CMP_NLE_UQ));
  return _mm256_or_si256(_mm256_or_si256(coarse, loadWords(laneNumbers)), fails);
}

inline Ranks rank(const Float16& value, const Float16& bound) {
  return {rankHalf(value.low, bound.low, &kLaneNumbers[0]),
          rankHalf(value.high, bound.high, &kLaneNumbers[8])};
}

inline uint32_t leastAbove(const Ranks& ranks, uint32_t floor) {
  const __m256i floors = _mm256_set1_epi32(int(floor));
  const __m256i eight =
      _mm256_min_epu32(_mm256_sub_epi32(ranks.low, floors), _mm256_sub_epi32(ranks.high, floors));
  const __m128i four =
      _mm_min_epu32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
  const __m128i two = _mm_min_epu32(four, _mm_shuffle_epi32(four, 0x4e));
  return uint32_t(_mm_cvtsi128_si32(_mm_min_epu32(two, _mm_shuffle_epi32(two, 0xb1))));
}

#include "runtime/collision/simd/kernels.inc"

}  // namespace

const Kernels kAvx2Kernels = kernelsNamed("avx2");

}  // namespace warren
WARREN_END_TARGET
#endif
