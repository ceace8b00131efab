// Float4 in NEON. portable.hpp says what each operation does.
#pragma once

#include <arm_neon.h>

#include <array>
#include <bit>
#include <cstdint>

namespace warren {

class Float4 {
 public:
  Float4() = default;
  Float4(float all) : v_(vdupq_n_f32(all)) {}
  Float4(float a, float b, float c, float d)
      : v_(std::bit_cast<float32x4_t>(std::array{a, b, c, d})) {}
  explicit Float4(std::array<uint8_t, 4> bytes) {
    const uint16x8_t halves = vmovl_u8(vcreate_u8(std::bit_cast<uint32_t>(bytes)));
    v_ = vcvtq_f32_u32(vmovl_u16(vget_low_u16(halves)));
  }

  template <int kA, int kB = kA, int kC = kA, int kD = kA>
  Float4 pick() const {
    const float32x4_t two = vcopyq_laneq_f32(vdupq_laneq_f32(v_, kA), 1, v_, kB);
    const float32x4_t three = vcopyq_laneq_f32(two, 2, v_, kC);
    return Float4(vcopyq_laneq_f32(three, 3, v_, kD));
  }
  float first() const { return vgetq_lane_f32(v_, 0); }

  friend Float4 operator+(Float4 a, Float4 b) { return vaddq_f32(a.v_, b.v_); }
  friend Float4 operator-(Float4 a, Float4 b) { return vsubq_f32(a.v_, b.v_); }
  friend Float4 operator*(Float4 a, Float4 b) { return vmulq_f32(a.v_, b.v_); }
  friend Float4 operator/(Float4 a, Float4 b) { return vdivq_f32(a.v_, b.v_); }
  // NEON's own minimum and maximum treat NaN otherwise.
  friend Float4 min(Float4 a, Float4 b) { return vbslq_f32(vcltq_f32(a.v_, b.v_), a.v_, b.v_); }
  friend Float4 max(Float4 a, Float4 b) { return vbslq_f32(vcgtq_f32(a.v_, b.v_), a.v_, b.v_); }
  friend Float4 sqrt(Float4 v) { return vsqrtq_f32(v.v_); }
  friend Float4 whereAbove(Float4 a, Float4 b, Float4 value) {
    return vbslq_f32(vcgtq_f32(a.v_, b.v_), value.v_, vdupq_n_f32(0));
  }
  friend uint32_t lanesAbove(Float4 a, Float4 b) {
    constexpr std::array<uint32_t, 4> kBits = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcgtq_f32(a.v_, b.v_), vld1q_u32(kBits.data())));
  }
  friend bool anyAtMost(Float4 a, Float4 b) { return vmaxvq_u32(vcleq_f32(a.v_, b.v_)) != 0; }

 private:
  Float4(float32x4_t v) : v_(v) {}

  float32x4_t v_;
};

}  // namespace warren
