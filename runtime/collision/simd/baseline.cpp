// The kernels for SSE2 and NEON: two registers of four lanes.
#include "runtime/collision/kernels.hpp"

#if defined(WARREN_X86_64)
#include <emmintrin.h>
#elif defined(WARREN_ARM64)
#include <arm_neon.h>
#endif

namespace warren {

#if defined(WARREN_X86_64) || defined(WARREN_ARM64)
namespace {

#ifdef WARREN_X86_64

constexpr const char* kName = "sse2";
using Float4 = __m128;

inline Float4 broadcast4(float value) { return _mm_set1_ps(value); }
inline Float4 load4(const float* from) { return _mm_loadu_ps(from); }
inline void store4(Float4 a, float* to) { _mm_storeu_ps(to, a); }
inline Float4 add4(Float4 a, Float4 b) { return _mm_add_ps(a, b); }
inline Float4 sub4(Float4 a, Float4 b) { return _mm_sub_ps(a, b); }
inline Float4 mul4(Float4 a, Float4 b) { return _mm_mul_ps(a, b); }
inline Float4 div4(Float4 a, Float4 b) { return _mm_div_ps(a, b); }
inline Float4 min4(Float4 a, Float4 b) { return _mm_min_ps(a, b); }
inline Float4 max4(Float4 a, Float4 b) { return _mm_max_ps(a, b); }
inline Float4 sqrt4(Float4 a) { return _mm_sqrt_ps(a); }
inline Float4 abs4(Float4 a) { return _mm_andnot_ps(_mm_set1_ps(-0.0F), a); }
inline unsigned atMost4(Float4 a, Float4 b) {
  return unsigned(_mm_movemask_ps(_mm_cmple_ps(a, b)));
}

#else

constexpr const char* kName = "neon";
using Float4 = float32x4_t;

inline Float4 broadcast4(float value) { return vdupq_n_f32(value); }
inline Float4 load4(const float* from) { return vld1q_f32(from); }
inline void store4(Float4 a, float* to) { vst1q_f32(to, a); }
inline Float4 add4(Float4 a, Float4 b) { return vaddq_f32(a, b); }
inline Float4 sub4(Float4 a, Float4 b) { return vsubq_f32(a, b); }
inline Float4 mul4(Float4 a, Float4 b) { return vmulq_f32(a, b); }
inline Float4 div4(Float4 a, Float4 b) { return vdivq_f32(a, b); }
// NEON's own minimum and maximum treat NaN and -0 otherwise than the other paths do.
inline Float4 min4(Float4 a, Float4 b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
inline Float4 max4(Float4 a, Float4 b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
inline Float4 sqrt4(Float4 a) { return vsqrtq_f32(a); }
inline Float4 abs4(Float4 a) { return vabsq_f32(a); }
inline unsigned atMost4(Float4 a, Float4 b) {
  static constexpr uint32_t kLaneBits[] = {1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(kLaneBits)));
}

#endif

struct Float8 {
  Float4 low, high;
};

inline Float8 broadcast(float value) { return {broadcast4(value), broadcast4(value)}; }
inline Float8 load(const void* from) {
  const auto* lanes = static_cast<const float*>(from);
  return {load4(lanes), load4(lanes + 4)};
}
inline void store(Float8 a, float* to) {
  store4(a.low, to);
  store4(a.high, to + 4);
}
inline Float8 operator+(Float8 a, Float8 b) { return {add4(a.low, b.low), add4(a.high, b.high)}; }
inline Float8 operator-(Float8 a, Float8 b) { return {sub4(a.low, b.low), sub4(a.high, b.high)}; }
inline Float8 operator*(Float8 a, Float8 b) { return {mul4(a.low, b.low), mul4(a.high, b.high)}; }
inline Float8 operator/(Float8 a, Float8 b) { return {div4(a.low, b.low), div4(a.high, b.high)}; }
inline Float8 min(Float8 a, Float8 b) { return {min4(a.low, b.low), min4(a.high, b.high)}; }
inline Float8 max(Float8 a, Float8 b) { return {max4(a.low, b.low), max4(a.high, b.high)}; }
inline Float8 sqrt(Float8 a) { return {sqrt4(a.low), sqrt4(a.high)}; }
inline Float8 abs(Float8 a) { return {abs4(a.low), abs4(a.high)}; }
inline unsigned atMost(Float8 a, Float8 b) {
  return atMost4(a.low, b.low) | atMost4(a.high, b.high) << 4;
}

#include "runtime/collision/simd/kernels.inc"

}  // namespace

const Kernels& baselineKernels() { return kKernels; }

#else

const Kernels& baselineKernels() { return portableKernels(); }

#endif

}  // namespace warren
