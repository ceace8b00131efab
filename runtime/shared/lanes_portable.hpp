// Lanes in plain C++.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>

namespace warren {

class Lanes {
 public:
  Lanes() = default;
  Lanes(float all) : v_{all, all, all, all} {}
  Lanes(float a, float b, float c, float d) : v_{a, b, c, d} {}
  explicit Lanes(std::array<uint8_t, 4> bytes) : Lanes(bytes[0], bytes[1], bytes[2], bytes[3]) {}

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
  friend Lanes sqrt(Lanes v) {
    return each(v, v, [](float x, float /*same*/) { return std::sqrt(x); });
  }
  /// `value` where a is above b, and zero elsewhere.
  friend Lanes whereAbove(Lanes a, Lanes b, Lanes value) {
    for (size_t lane = 0; lane < 4; ++lane)
      value.v_[lane] = a.v_[lane] > b.v_[lane] ? value.v_[lane] : 0;
    return value;
  }
  /// A bit for each lane where a is above b.
  friend uint32_t lanesAbove(Lanes a, Lanes b) {
    uint32_t bits = 0;
    for (size_t lane = 0; lane < 4; ++lane) bits |= uint32_t(a.v_[lane] > b.v_[lane]) << lane;
    return bits;
  }
  friend bool anyAtMost(Lanes a, Lanes b) {
    return a.v_[0] <= b.v_[0] || a.v_[1] <= b.v_[1] || a.v_[2] <= b.v_[2] || a.v_[3] <= b.v_[3];
  }

 private:
  template <class Operation>
  static Lanes each(Lanes a, Lanes b, Operation f) {
    return {f(a.v_[0], b.v_[0]), f(a.v_[1], b.v_[1]), f(a.v_[2], b.v_[2]), f(a.v_[3], b.v_[3])};
  }

  std::array<float, 4> v_;
};

}  // namespace warren
