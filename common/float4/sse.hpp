// Float4 in SSE2. portable.hpp says what each operation does.
#pragma once

#include <emmintrin.h>

#include <array>
#include <bit>
#include <cstdint>

namespace warren {

class Float4 {
 public:
  Float4() = default;
  Float4(float all) : v_(_mm_set1_ps(all)) {}
  Float4(float a, float b, float c, float d) : v_(_mm_setr_ps(a, b, c, d)) {}
  explicit Float4(std::array<uint8_t, 4> bytes) {
    const __m128i zero = _mm_setzero_si128();
    const __m128i halves = _mm_unpacklo_epi8(_mm_cvtsi32_si128(std::bit_cast<int>(bytes)), zero);
    v_ = _mm_cvtepi32_ps(_mm_unpacklo_epi16(halves, zero));
  }

  template <int kA, int kB = kA, int kC = kA, int kD = kA>
  Float4 pick() const {
    return _mm_shuffle_ps(v_, v_, _MM_SHUFFLE(kD, kC, kB, kA));
  }
  float first() const { return _mm_cvtss_f32(v_); }

  friend Float4 operator+(Float4 a, Float4 b) { return _mm_add_ps(a.v_, b.v_); }
  friend Float4 operator-(Float4 a, Float4 b) { return _mm_sub_ps(a.v_, b.v_); }
  friend Float4 operator*(Float4 a, Float4 b) { return _mm_mul_ps(a.v_, b.v_); }
  friend Float4 operator/(Float4 a, Float4 b) { return _mm_div_ps(a.v_, b.v_); }
  friend Float4 min(Float4 a, Float4 b) { return _mm_min_ps(a.v_, b.v_); }
  friend Float4 max(Float4 a, Float4 b) { return _mm_max_ps(a.v_, b.v_); }
  friend Float4 sqrt(Float4 v) { return _mm_sqrt_ps(v.v_); }
  friend Float4 whereAbove(Float4 a, Float4 b, Float4 value) {
    return _mm_and_ps(_mm_cmpgt_ps(a.v_, b.v_), value.v_);
  }
  friend uint32_t lanesAbove(Float4 a, Float4 b) {
    return uint32_t(_mm_movemask_ps(_mm_cmpgt_ps(a.v_, b.v_)));
  }
  friend bool anyAtMost(Float4 a, Float4 b) {
    return _mm_movemask_ps(_mm_cmple_ps(a.v_, b.v_)) != 0;
  }

 private:
  Float4(__m128 v) : v_(v) {}

  __m128 v_;
};

}  // namespace warren
