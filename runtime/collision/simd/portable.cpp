// The kernels in plain C++. These operations define what the other paths must do.
#include <cstring>
#include <functional>

#include "runtime/collision/kernels.hpp"

namespace warren {
namespace {

constexpr const char* kName = "portable";

struct Float8 {
  std::array<float, 8> lanes;
};

template <class Operation>
Float8 zip(Float8 a, Float8 b, Operation operation) {
  for (size_t i = 0; i < 8; ++i) a.lanes[i] = operation(a.lanes[i], b.lanes[i]);
  return a;
}

Float8 broadcast(float value) { return {{value, value, value, value, value, value, value, value}}; }
Float8 load(const void* from) {
  Float8 loaded{};
  std::memcpy(&loaded, from, sizeof loaded);
  return loaded;
}
void store(Float8 a, float* to) { std::memcpy(to, &a, sizeof a); }
Float8 operator+(Float8 a, Float8 b) { return zip(a, b, std::plus()); }
Float8 operator-(Float8 a, Float8 b) { return zip(a, b, std::minus()); }
Float8 operator*(Float8 a, Float8 b) { return zip(a, b, std::multiplies()); }
Float8 operator/(Float8 a, Float8 b) { return zip(a, b, std::divides()); }

/// This and max() give `b` where either is NaN.
Float8 min(Float8 a, Float8 b) {
  return zip(a, b, [](float x, float y) { return x < y ? x : y; });
}
Float8 max(Float8 a, Float8 b) {
  return zip(a, b, [](float x, float y) { return x > y ? x : y; });
}
Float8 sqrt(Float8 a) {
  for (float& lane : a.lanes) lane = std::sqrt(lane);
  return a;
}
Float8 abs(Float8 a) {
  for (float& lane : a.lanes) lane = std::abs(lane);
  return a;
}

/// A bit for each lane in which a <= b.
unsigned atMost(Float8 a, Float8 b) {
  unsigned bits = 0;
  for (size_t i = 0; i < 8; ++i) bits |= unsigned(a.lanes[i] <= b.lanes[i]) << i;
  return bits;
}

#include "runtime/collision/simd/kernels.inc"

}  // namespace

const Kernels& portableKernels() { return kKernels; }

}  // namespace warren
