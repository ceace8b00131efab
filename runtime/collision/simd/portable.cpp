// The kernels in plain C++. These operations define what the other paths must do.
#include <functional>

#include "runtime/collision/simd/paths.hpp"

namespace warren {
namespace {

struct Float16 {
  static Float16 of(float value) {
    Float16 all;
    all.lanes.fill(value);
    return all;
  }
  static Float16 load(const void* from) {
    Float16 loaded;
    std::memcpy(&loaded, from, sizeof loaded);
    return loaded;
  }

  LaneValues lanes;
};

template <class Operation, class... Operands>
Float16 eachLane(Operation operation, const Operands&... operands) {
  Float16 result;
  for (size_t i = 0; i < 16; ++i) result.lanes[i] = operation(operands.lanes[i]...);
  return result;
}

void store(const Float16& a, float* to) { std::memcpy(to, &a, sizeof a); }
Float16 operator+(const Float16& a, const Float16& b) { return eachLane(std::plus(), a, b); }
Float16 operator-(const Float16& a, const Float16& b) { return eachLane(std::minus(), a, b); }
Float16 operator*(const Float16& a, const Float16& b) { return eachLane(std::multiplies(), a, b); }
Float16 operator/(const Float16& a, const Float16& b) { return eachLane(std::divides(), a, b); }

/// This and max() give `b` where either is NaN.
Float16 min(const Float16& a, const Float16& b) {
  return eachLane([](float x, float y) { return x < y ? x : y; }, a, b);
}
Float16 max(const Float16& a, const Float16& b) {
  return eachLane([](float x, float y) { return x > y ? x : y; }, a, b);
}

int32_t bitsOf(float x) { return std::bit_cast<int32_t>(x); }

/// This and maxBits() compare as signed integers, which is quicker, and right unless both are
/// negative.
Float16 minBits(const Float16& a, const Float16& b) {
  return eachLane([](float x, float y) { return bitsOf(x) < bitsOf(y) ? x : y; }, a, b);
}
Float16 maxBits(const Float16& a, const Float16& b) {
  return eachLane([](float x, float y) { return bitsOf(x) > bitsOf(y) ? x : y; }, a, b);
}
Float16 sqrt(const Float16& a) {
  return eachLane([](float x) { return std::sqrt(x); }, a);
}
Float16 abs(const Float16& a) {
  return eachLane([](float x) { return std::abs(x); }, a);
}

/// A bit for each lane in which a <= b.
unsigned atMost(const Float16& a, const Float16& b) {
  unsigned bits = 0;
  for (size_t i = 0; i < 16; ++i) bits |= unsigned(a.lanes[i] <= b.lanes[i]) << i;
  return bits;
}

Float16 ifAtMost(const Float16& a, const Float16& b, const Float16& then,
                 const Float16& otherwise) {
  return eachLane([](float x, float y, float yes, float no) { return x <= y ? yes : no; }, a, b,
                  then, otherwise);
}

/// In each lane, the entry of `table` that four bits of that lane's word name.
template <int kShift>
Float16 lookUp(const Float16& table, const uint32_t* words) {
  Float16 found;
  for (size_t i = 0; i < 16; ++i) found.lanes[i] = table.lanes[words[i] >> kShift & kLaneBits];
  return found;
}

/// Integers that sort as the floats of 0 or more that they come from, and name their own lanes.
using Ranks = std::array<uint32_t, 16>;

/// A lane whose value is not at most its bound is kUnranked.
Ranks rank(const Float16& value, const Float16& bound) {
  auto ranks = std::bit_cast<Ranks>(value.lanes);
  for (uint32_t i = 0; i < 16; ++i)
    ranks[i] = value.lanes[i] <= bound.lanes[i] ? (ranks[i] & ~kLaneBits) | i : kUnranked;
  return ranks;
}

/// The least of `rank - floor`, which wraps around.
uint32_t leastAbove(const Ranks& ranks, uint32_t floor) {
  uint32_t least = kUnranked;
  for (const uint32_t each : ranks) least = std::min(least, each - floor);
  return least;
}

// Speed matters less here than the size of the code.
#undef WARREN_FLATTEN
#define WARREN_FLATTEN

#include "runtime/collision/simd/kernels.inc"

}  // namespace

const Kernels kPortableKernels = kernelsNamed("portable");

}  // namespace warren
