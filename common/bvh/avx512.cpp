// The kernels for AVX-512.
#include "common/bvh/paths.hpp"

#ifdef WARREN_X86_64
#if defined(__GNUC__) && !defined(__clang__)
// GCC 12 warns of the undefined lanes in its own intrinsics.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <immintrin.h>

WARREN_BEGIN_TARGET("avx512f,avx512dq,avx512vl,avx512bw,bmi,bmi2")
namespace warren {
namespace {

struct Floats {
  static constexpr size_t kLanes = 16;
  static Floats of(float value) { return {_mm512_set1_ps(value)}; }
  static Floats load(const void* from) { return {_mm512_loadu_ps(from)}; }

  __m512 lanes;
};

inline void store(Floats a, float* to) { _mm512_storeu_ps(to, a.lanes); }
inline Floats operator+(Floats a, Floats b) { return {_mm512_add_ps(a.lanes, b.lanes)}; }
inline Floats operator-(Floats a, Floats b) { return {_mm512_sub_ps(a.lanes, b.lanes)}; }
inline Floats operator*(Floats a, Floats b) { return {_mm512_mul_ps(a.lanes, b.lanes)}; }
inline Floats operator/(Floats a, Floats b) { return {_mm512_div_ps(a.lanes, b.lanes)}; }
inline Floats min(Floats a, Floats b) { return {_mm512_min_ps(a.lanes, b.lanes)}; }
inline Floats max(Floats a, Floats b) { return {_mm512_max_ps(a.lanes, b.lanes)}; }
inline Floats minBits(Floats a, Floats b) {
  return {_mm512_castsi512_ps(
      _mm512_min_epi32(_mm512_castps_si512(a.lanes), _mm512_castps_si512(b.lanes)))};
}
inline Floats maxBits(Floats a, Floats b) {
  return {_mm512_castsi512_ps(
      _mm512_max_epi32(_mm512_castps_si512(a.lanes), _mm512_castps_si512(b.lanes)))};
}
inline unsigned aboveBits(Floats a, Floats b) {
  return _mm512_cmpgt_epi32_mask(_mm512_castps_si512(a.lanes), _mm512_castps_si512(b.lanes));
}
inline Floats multiplyAdd(Floats a, Floats b, Floats c) {
  return {_mm512_fmadd_ps(a.lanes, b.lanes, c.lanes)};
}
inline Floats sqrt(Floats a) { return {_mm512_sqrt_ps(a.lanes)}; }
inline Floats abs(Floats a) { return {_mm512_abs_ps(a.lanes)}; }
inline unsigned atMost(Floats a, Floats b) {
  return _mm512_cmp_ps_mask(a.lanes, b.lanes, _CMP_LE_OQ);
}
inline Floats ifAtMost(Floats a, Floats b, Floats then, Floats otherwise) {
  return {_mm512_mask_blend_ps(__mmask16(atMost(a, b)), otherwise.lanes, then.lanes)};
}

template <int kShift, size_t kEntries>
inline Floats lookUp(const Sixteen<Floats>& table, const uint32_t* words) {
  return {
      _mm512_permutexvar_ps(_mm512_srli_epi32(_mm512_loadu_si512(words), kShift), table[0].lanes)};
}

struct Ranks {
  static constexpr size_t kLanes = Floats::kLanes;
  __m512i lanes;
};

inline Ranks rank(Floats value, Floats bound, const uint32_t* laneNumbers) {
  const __m512i coarse =
      _mm512_andnot_si512(_mm512_set1_epi32(kLaneBits), _mm512_castps_si512(value.lanes));
  return {_mm512_mask_mov_epi32(_mm512_or_epi32(coarse, _mm512_loadu_si512(laneNumbers)),
                                __mmask16(aboveBits(value, bound)),
                                _mm512_set1_epi32(int(kUnranked)))};
}

inline uint32_t leastAbove(const Sixteen<Ranks>& ranks, uint32_t floor) {
  return _mm512_reduce_min_epu32(_mm512_sub_epi32(ranks[0].lanes, _mm512_set1_epi32(int(floor))));
}

#include "common/bvh/axes_sse.inc"
#include "common/bvh/kernels.inc"

}  // namespace

const Kernels kAvx512Kernels = kernelsNamed("avx512");

}  // namespace warren
WARREN_END_TARGET
#endif
