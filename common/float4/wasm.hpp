// Float4 in WebAssembly's SIMD128. portable.hpp says what each operation does.
#pragma once

#include <wasm_simd128.h>

#include <array>
#include <cstdint>

namespace warren {

class Float4 {
 public:
  Float4() = default;
  Float4(float all) : v_(wasm_f32x4_splat(all)) {}
  Float4(float a, float b, float c, float d) : v_(wasm_f32x4_make(a, b, c, d)) {}
  explicit Float4(std::array<uint8_t, 4> bytes) {
    const v128_t halves = wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(bytes.data()));
    v_ = wasm_f32x4_convert_i32x4(wasm_u32x4_extend_low_u16x8(halves));
  }

  template <int kA, int kB = kA, int kC = kA, int kD = kA>
  Float4 pick() const {
    return wasm_i32x4_shuffle(v_, v_, kA, kB, kC, kD);
  }
  float first() const { return wasm_f32x4_extract_lane(v_, 0); }

  friend Float4 operator+(Float4 a, Float4 b) { return wasm_f32x4_add(a.v_, b.v_); }
  friend Float4 operator-(Float4 a, Float4 b) { return wasm_f32x4_sub(a.v_, b.v_); }
  friend Float4 operator*(Float4 a, Float4 b) { return wasm_f32x4_mul(a.v_, b.v_); }
  friend Float4 operator/(Float4 a, Float4 b) { return wasm_f32x4_div(a.v_, b.v_); }
  // The pseudo-minimum and -maximum give their first operand for NaN, and ours the second.
  friend Float4 min(Float4 a, Float4 b) { return wasm_f32x4_pmin(b.v_, a.v_); }
  friend Float4 max(Float4 a, Float4 b) { return wasm_f32x4_pmax(b.v_, a.v_); }
  friend Float4 sqrt(Float4 v) { return wasm_f32x4_sqrt(v.v_); }
  friend Float4 whereAbove(Float4 a, Float4 b, Float4 value) {
    return wasm_v128_and(wasm_f32x4_gt(a.v_, b.v_), value.v_);
  }
  friend uint32_t lanesAbove(Float4 a, Float4 b) {
    return wasm_i32x4_bitmask(wasm_f32x4_gt(a.v_, b.v_));
  }
  friend bool anyAtMost(Float4 a, Float4 b) {
    return wasm_v128_any_true(wasm_f32x4_le(a.v_, b.v_));
  }

 private:
  Float4(v128_t v) : v_(v) {}

  v128_t v_;
};

}  // namespace warren
