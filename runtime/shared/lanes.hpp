// Four floats at a time. Both forms give the same bits.
#pragma once

#include <array>
#include <functional>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define WARREN_SSE_LANES
#endif

namespace warren {

#ifdef WARREN_SSE_LANES

class Lanes {
 public:
  Lanes() = default;
  Lanes(float all) : v_(_mm_set1_ps(all)) {}
  Lanes(float a, float b, float c, float d) : v_(_mm_setr_ps(a, b, c, d)) {}

  template <int kA, int kB = kA, int kC = kA, int kD = kA>
  Lanes pick() const {
    return _mm_shuffle_ps(v_, v_, _MM_SHUFFLE(kD, kC, kB, kA));
  }
  float first() const { return _mm_cvtss_f32(v_); }

  friend Lanes operator+(Lanes a, Lanes b) { return _mm_add_ps(a.v_, b.v_); }
  friend Lanes operator-(Lanes a, Lanes b) { return _mm_sub_ps(a.v_, b.v_); }
  friend Lanes operator*(Lanes a, Lanes b) { return _mm_mul_ps(a.v_, b.v_); }
  friend Lanes operator/(Lanes a, Lanes b) { return _mm_div_ps(a.v_, b.v_); }
  friend Lanes min(Lanes a, Lanes b) { return _mm_min_ps(a.v_, b.v_); }
  friend Lanes max(Lanes a, Lanes b) { return _mm_max_ps(a.v_, b.v_); }
  /// `value` where a is above b, and zero elsewhere.
  friend Lanes whereAbove(Lanes a, Lanes b, Lanes value) {
    return _mm_and_ps(_mm_cmpgt_ps(a.v_, b.v_), value.v_);
  }
  friend bool anyAtMost(Lanes a, Lanes b) { return _mm_movemask_ps(_mm_cmple_ps(a.v_, b.v_)) != 0; }
  friend bool anyAbove(Lanes a, Lanes b) { return _mm_movemask_ps(_mm_cmpgt_ps(a.v_, b.v_)) != 0; }

 private:
  Lanes(__m128 v) : v_(v) {}

  __m128 v_;
};

#else

class Lanes {
 public:
  Lanes() = default;
  Lanes(float all) : v_{all, all, all, all} {}
  Lanes(float a, float b, float c, float d) : v_{a, b, c, d} {}

  template <int kA, int kB = kA, int kC = kA, int kD = kA>
  Lanes pick() const {
    return {v_[kA], v_[kB], v_[kC], v_[kD]};
  }
  float first() const { return v_[0]; }

  friend Lanes operator+(Lanes a, Lanes b) { return each(a, b, std::plus()); }
  friend Lanes operator-(Lanes a, Lanes b) { return each(a, b, std::minus()); }
  friend Lanes operator*(Lanes a, Lanes b) { return each(a, b, std::multiplies()); }
  friend Lanes operator/(Lanes a, Lanes b) { return each(a, b, std::divides()); }
  friend Lanes min(Lanes a, Lanes b) {
    return each(a, b, [](float x, float y) { return x < y ? x : y; });
  }
  friend Lanes max(Lanes a, Lanes b) {
    return each(a, b, [](float x, float y) { return x > y ? x : y; });
  }
  friend Lanes whereAbove(Lanes a, Lanes b, Lanes value) {
    return each(a, b, [](float x, float y) { return x > y ? 1.0F : 0.0F; }) * value;
  }
  friend bool anyAtMost(Lanes a, Lanes b) {
    return a.v_[0] <= b.v_[0] || a.v_[1] <= b.v_[1] || a.v_[2] <= b.v_[2] || a.v_[3] <= b.v_[3];
  }
  friend bool anyAbove(Lanes a, Lanes b) {
    return a.v_[0] > b.v_[0] || a.v_[1] > b.v_[1] || a.v_[2] > b.v_[2] || a.v_[3] > b.v_[3];
  }

 private:
  template <class Operation>
  static Lanes each(Lanes a, Lanes b, Operation f) {
    return {f(a.v_[0], b.v_[0]), f(a.v_[1], b.v_[1]), f(a.v_[2], b.v_[2]), f(a.v_[3], b.v_[3])};
  }

  std::array<float, 4> v_;
};

#endif

/// In every lane.
inline Lanes greatestOf(Lanes v) {
  const Lanes pairs = max(v, v.pick<1, 0, 3, 2>());
  return max(pairs, pairs.pick<2, 3, 0, 1>());
}

}  // namespace warren
