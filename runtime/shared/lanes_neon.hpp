// Lanes in NEON. lanes_portable.hpp says what each operation does.
#pragma once

#include <arm_neon.h>

#include <array>
#include <bit>
#include <cstdint>

namespace warren {

class Lanes {
 public:
  Lanes() = default;
  Lanes(float all) : v_(vdupq_n_f32(all)) {}
  Lanes(float a, float b, float c, float d)
      : v_(std::bit_cast<float32x4_t>(std::array{a, b, c, d})) {}
  explicit Lanes(std::array<uint8_t, 4> bytes) {
    const uint16x8_t halves = vmovl_u8(vcreate_u8(std::bit_cast<uint32_t>(bytes)));
    v_ = vcvtq_f32_u32(vmovl_u16(vget_low_u16(halves)));
  }

  template <int kA, int kB = kA, int kC = kA, int kD = kA>
  Lanes pick() const {
    const float32x4_t two = vcopyq_laneq_f32(vdupq_laneq_f32(v_, kA), 1, v_, kB);
    const float32x4_t three = vcopyq_laneq_f32(two, 2, v_, kC);
    return Lanes(vcopyq_laneq_f32(three, 3, v_, kD));
  }
  float first() const { return vgetq_lane_f32(v_, 0); }

  friend Lanes operator+(Lanes a, Lanes b) { return vaddq_f32(a.v_, b.v_); }
  friend Lanes operator-(Lanes a, Lanes b) { return vsubq_f32(a.v_, b.v_); }
  friend Lanes operator*(Lanes a, Lanes b) { return vmulq_f32(a.v_, b.v_); }
  friend Lanes operator/(Lanes a, Lanes b) { return vdivq_f32(a.v_, b.v_); }
  // NEON's own minimum and maximum treat NaN otherwise.
  friend Lanes min(Lanes a, Lanes b) { return vbslq_f32(vcltq_f32(a.v_, b.v_), a.v_, b.v_); }
  friend Lanes max(Lanes a, Lanes b) { return vbslq_f32(vcgtq_f32(a.v_, b.v_), a.v_, b.v_); }
  friend Lanes sqrt(Lanes v) { return vsqrtq_f32(v.v_); }
  friend Lanes whereAbove(Lanes a, Lanes b, Lanes value) {
    return vbslq_f32(vcgtq_f32(a.v_, b.v_), value.v_, vdupq_n_f32(0));
  }
  friend uint32_t lanesAbove(Lanes a, Lanes b) {
    constexpr std::array<uint32_t, 4> kBits = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcgtq_f32(a.v_, b.v_), vld1q_u32(kBits.data())));
  }
  friend bool anyAtMost(Lanes a, Lanes b) { return vmaxvq_u32(vcleq_f32(a.v_, b.v_)) != 0; }

 private:
  Lanes(float32x4_t v) : v_(v) {}

  float32x4_t v_;
};

}  // namespace warren
