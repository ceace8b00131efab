// The kernels for ARM64.
#include "runtime/collision/simd/paths.hpp"

#ifdef WARREN_ARM64
#include <arm_neon.h>

namespace warren {
namespace {

struct Float4 {
  static constexpr size_t kLanes = 4;
  static Float4 of(float value) { return {vdupq_n_f32(value)}; }
  static Float4 load(const void* from) { return {vld1q_f32(static_cast<const float*>(from))}; }

  float32x4_t lanes;
};

inline void store(Float4 a, float* to) { vst1q_f32(to, a.lanes); }
inline Float4 operator+(Float4 a, Float4 b) { return {vaddq_f32(a.lanes, b.lanes)}; }
inline Float4 operator-(Float4 a, Float4 b) { return {vsubq_f32(a.lanes, b.lanes)}; }
inline Float4 operator*(Float4 a, Float4 b) { return {vmulq_f32(a.lanes, b.lanes)}; }
inline Float4 operator/(Float4 a, Float4 b) { return {vdivq_f32(a.lanes, b.lanes)}; }
// NEON's own minimum and maximum treat NaN and -0 otherwise than the other paths do.
inline Float4 min(Float4 a, Float4 b) {
  return {vbslq_f32(vcltq_f32(a.lanes, b.lanes), a.lanes, b.lanes)};
}
inline Float4 max(Float4 a, Float4 b) {
  return {vbslq_f32(vcgtq_f32(a.lanes, b.lanes), a.lanes, b.lanes)};
}
inline Float4 minBits(Float4 a, Float4 b) {
  return {vreinterpretq_f32_s32(
      vminq_s32(vreinterpretq_s32_f32(a.lanes), vreinterpretq_s32_f32(b.lanes)))};
}
inline Float4 maxBits(Float4 a, Float4 b) {
  return {vreinterpretq_f32_s32(
      vmaxq_s32(vreinterpretq_s32_f32(a.lanes), vreinterpretq_s32_f32(b.lanes)))};
}
inline Float4 sqrt(Float4 a) { return {vsqrtq_f32(a.lanes)}; }
inline Float4 abs(Float4 a) { return {vabsq_f32(a.lanes)}; }
inline unsigned atMost(Float4 a, Float4 b) {
  static constexpr std::array<uint32_t, 4> kBits = {1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(vcleq_f32(a.lanes, b.lanes), vld1q_u32(kBits.data())));
}
inline Float4 ifAtMost(Float4 a, Float4 b, Float4 then, Float4 otherwise) {
  return {vbslq_f32(vcleq_f32(a.lanes, b.lanes), then.lanes, otherwise.lanes)};
}

#include "runtime/collision/simd/pair.inc"

using Float16 = Pair<Pair<Float4>>;

template <int kShift>
inline Float16 lookUp(const Float16& table, const uint32_t* words) {
  const auto bytes = std::bit_cast<uint8x16x4_t>(table);
  auto quarter = [&](size_t first) {
    const uint32x4_t entries = vandq_u32(vshlq_u32(vld1q_u32(words + first), vdupq_n_s32(-kShift)),
                                         vdupq_n_u32(kLaneBits));
    const uint32x4_t byteIndices = vmlaq_n_u32(vdupq_n_u32(0x03020100), entries, 0x04040404);
    return Float4{vreinterpretq_f32_u8(vqtbl4q_u8(bytes, vreinterpretq_u8_u32(byteIndices)))};
  };
  return {{quarter(0), quarter(4)}, {quarter(8), quarter(12)}};
}

using Ranks = std::array<uint32x4_t, 4>;

inline Ranks rank(const Float16& value, const Float16& bound) {
  auto quarter = [](Float4 own, Float4 most, size_t first) {
    const uint32x4_t tagged = vbslq_u32(vdupq_n_u32(kLaneBits), vld1q_u32(&kLaneNumbers[first]),
                                        vreinterpretq_u32_f32(own.lanes));
    return vornq_u32(tagged, vcleq_f32(own.lanes, most.lanes));
  };
  return {quarter(value.low.low, bound.low.low, 0), quarter(value.low.high, bound.low.high, 4),
          quarter(value.high.low, bound.high.low, 8),
          quarter(value.high.high, bound.high.high, 12)};
}

inline uint32_t leastAbove(const Ranks& ranks, uint32_t floor) {
  auto above = [&](size_t quarter) { return vsubq_u32(ranks[quarter], vdupq_n_u32(floor)); };
  return vminvq_u32(vminq_u32(vminq_u32(above(0), above(1)), vminq_u32(above(2), above(3))));
}

#include "runtime/collision/simd/kernels.inc"

}  // namespace

const Kernels kNeonKernels = kernelsNamed("neon");

}  // namespace warren
#endif
