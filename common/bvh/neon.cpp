// The kernels for ARM64.
#include "common/bvh/paths.hpp"

#ifdef WARREN_ARM64
#include <arm_neon.h>

namespace warren {
namespace {

struct Floats {
  static constexpr size_t kLanes = 4;
  static Floats of(float value) { return {vdupq_n_f32(value)}; }
  static Floats load(const void* from) { return {vld1q_f32(static_cast<const float*>(from))}; }

  float32x4_t lanes;
};

inline void store(Floats a, float* to) { vst1q_f32(to, a.lanes); }
inline Floats operator+(Floats a, Floats b) { return {vaddq_f32(a.lanes, b.lanes)}; }
inline Floats operator-(Floats a, Floats b) { return {vsubq_f32(a.lanes, b.lanes)}; }
inline Floats operator*(Floats a, Floats b) { return {vmulq_f32(a.lanes, b.lanes)}; }
inline Floats operator/(Floats a, Floats b) { return {vdivq_f32(a.lanes, b.lanes)}; }
// NEON's own minimum and maximum treat NaN and -0 otherwise than the other paths do.
inline Floats min(Floats a, Floats b) {
  return {vbslq_f32(vcltq_f32(a.lanes, b.lanes), a.lanes, b.lanes)};
}
inline Floats max(Floats a, Floats b) {
  return {vbslq_f32(vcgtq_f32(a.lanes, b.lanes), a.lanes, b.lanes)};
}
inline Floats minBits(Floats a, Floats b) {
  return {vreinterpretq_f32_s32(
      vminq_s32(vreinterpretq_s32_f32(a.lanes), vreinterpretq_s32_f32(b.lanes)))};
}
inline Floats maxBits(Floats a, Floats b) {
  return {vreinterpretq_f32_s32(
      vmaxq_s32(vreinterpretq_s32_f32(a.lanes), vreinterpretq_s32_f32(b.lanes)))};
}
inline uint32x4_t isAbove(Floats a, Floats b) {
  return vcgtq_s32(vreinterpretq_s32_f32(a.lanes), vreinterpretq_s32_f32(b.lanes));
}
inline Floats multiplyAdd(Floats a, Floats b, Floats c) {
  return {vfmaq_f32(c.lanes, a.lanes, b.lanes)};
}
inline Floats sqrt(Floats a) { return {vsqrtq_f32(a.lanes)}; }
inline Floats abs(Floats a) { return {vabsq_f32(a.lanes)}; }
inline unsigned maskOf(uint32x4_t holds) {
  static constexpr std::array<uint32_t, 4> kBits = {1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(holds, vld1q_u32(kBits.data())));
}
inline unsigned atMost(Floats a, Floats b) { return maskOf(vcleq_f32(a.lanes, b.lanes)); }
inline unsigned aboveBits(Floats a, Floats b) { return maskOf(isAbove(a, b)); }
inline Floats ifAtMost(Floats a, Floats b, Floats then, Floats otherwise) {
  return {vbslq_f32(vcleq_f32(a.lanes, b.lanes), then.lanes, otherwise.lanes)};
}

template <int kShift, size_t kEntries>
inline Floats lookUp(const Sixteen<Floats>& table, const uint32_t* words) {
  const uint32x4_t entries =
      vandq_u32(vshlq_u32(vld1q_u32(words), vdupq_n_s32(-kShift)), vdupq_n_u32(kLaneBits));
  const uint32x4_t byteIndices = vmlaq_n_u32(vdupq_n_u32(0x03020100), entries, 0x04040404);
  return {vreinterpretq_f32_u8(
      vqtbl4q_u8(std::bit_cast<uint8x16x4_t>(table), vreinterpretq_u8_u32(byteIndices)))};
}

struct Ranks {
  static constexpr size_t kLanes = Floats::kLanes;
  uint32x4_t lanes;
};

inline Ranks rank(Floats value, Floats bound, const uint32_t* laneNumbers) {
  const uint32x4_t tagged =
      vbslq_u32(vdupq_n_u32(kLaneBits), vld1q_u32(laneNumbers), vreinterpretq_u32_f32(value.lanes));
  return {vorrq_u32(tagged, isAbove(value, bound))};
}

inline uint32_t leastAbove(const Sixteen<Ranks>& ranks, uint32_t floor) {
  auto above = [&](size_t batch) { return vsubq_u32(ranks[batch].lanes, vdupq_n_u32(floor)); };
  return vminvq_u32(vminq_u32(vminq_u32(above(0), above(1)), vminq_u32(above(2), above(3))));
}

#include "common/bvh/axes_portable.inc"
#include "common/bvh/kernels.inc"

}  // namespace

const Kernels kNeonKernels = kernelsNamed("neon");

}  // namespace warren
#endif
