// Float4 in plain C++.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>

namespace warren {

class Float4 {
 public:
  Float4() = default;
  Float4(float all) : v_{all, all, all, all} {}
  Float4(float a, float b, float c, float d) : v_{a, b, c, d} {}
  explicit Float4(std::array<uint8_t, 4> bytes) : Float4(bytes[0], bytes[1], bytes[2], bytes[3]) {}

  template <int kA, int kB = kA, int kC = kA, int kD = kA>
  Float4 pick() const {
    return {v_[kA], v_[kB], v_[kC], v_[kD]};
  }
  float first() const { return v_[0]; }

  friend Float4 operator+(Float4 a, Float4 b) { return each(a, b, std::plus()); }
  friend Float4 operator-(Float4 a, Float4 b) { return each(a, b, std::minus()); }
  friend Float4 operator*(Float4 a, Float4 b) { return each(a, b, std::multiplies()); }
  friend Float4 operator/(Float4 a, Float4 b) { return each(a, b, std::divides()); }
  friend Float4 min(Float4 a, Float4 b) {
    return each(a, b, [](float x, float y) { return x < y ? x : y; });
  }
  friend Float4 max(Float4 a, Float4 b) {
    return each(a, b, [](float x, float y) { return x > y ? x : y; });
  }
  friend Float4 sqrt(Float4 v) {
    return each(v, v, [](float x, float /*same*/) { return std::sqrt(x); });
  }
  /// `value` where a is above b, and zero elsewhere.
  friend Float4 whereAbove(Float4 a, Float4 b, Float4 value) {
    for (size_t lane = 0; lane < 4; ++lane)
      value.v_[lane] = a.v_[lane] > b.v_[lane] ? value.v_[lane] : 0;
    return value;
  }
  /// A bit for each lane where a is above b.
  friend uint32_t lanesAbove(Float4 a, Float4 b) {
    uint32_t bits = 0;
    for (size_t lane = 0; lane < 4; ++lane) bits |= uint32_t(a.v_[lane] > b.v_[lane]) << lane;
    return bits;
  }
  friend bool anyAtMost(Float4 a, Float4 b) {
    return a.v_[0] <= b.v_[0] || a.v_[1] <= b.v_[1] || a.v_[2] <= b.v_[2] || a.v_[3] <= b.v_[3];
  }

 private:
  template <class Operation>
  static Float4 each(Float4 a, Float4 b, Operation f) {
    return {f(a.v_[0], b.v_[0]), f(a.v_[1], b.v_[1]), f(a.v_[2], b.v_[2]), f(a.v_[3], b.v_[3])};
  }

  std::array<float, 4> v_;
};

}  // namespace warren
