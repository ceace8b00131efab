// The kernels in plain C++, a lane at a time. These operations define what the other paths must do.
#include "common/bvh/paths.hpp"

namespace warren {
namespace {

struct Floats {
  static constexpr size_t kLanes = 1;
  static Floats of(float value) { return {value}; }
  static Floats load(const void* from) {
    Floats loaded;
    std::memcpy(&loaded, from, sizeof loaded);
    return loaded;
  }

  float lane;
};

void store(Floats a, float* to) { *to = a.lane; }
Floats operator+(Floats a, Floats b) { return {a.lane + b.lane}; }
Floats operator-(Floats a, Floats b) { return {a.lane - b.lane}; }
Floats operator*(Floats a, Floats b) { return {a.lane * b.lane}; }
Floats operator/(Floats a, Floats b) { return {a.lane / b.lane}; }

/// This and max() give `b` where either is NaN.
Floats min(Floats a, Floats b) { return {a.lane < b.lane ? a.lane : b.lane}; }
Floats max(Floats a, Floats b) { return {a.lane > b.lane ? a.lane : b.lane}; }

int32_t bitsOf(Floats a) { return std::bit_cast<int32_t>(a.lane); }

/// The "Bits" operations take floats as signed integers, which is quicker, and orders them rightly
/// unless both are negative.
Floats minBits(Floats a, Floats b) { return bitsOf(a) < bitsOf(b) ? a : b; }
Floats maxBits(Floats a, Floats b) { return bitsOf(a) > bitsOf(b) ? a : b; }
/// A bit for each lane in which a > b.
unsigned aboveBits(Floats a, Floats b) { return unsigned(bitsOf(a) > bitsOf(b)); }

/// The one operation whose bits differ between paths, since some fuse it.
Floats multiplyAdd(Floats a, Floats b, Floats c) { return a * b + c; }

Floats sqrt(Floats a) { return {std::sqrt(a.lane)}; }
Floats abs(Floats a) { return {std::abs(a.lane)}; }

/// A bit for each lane in which a <= b.
unsigned atMost(Floats a, Floats b) { return unsigned(a.lane <= b.lane); }

Floats ifAtMost(Floats a, Floats b, Floats then, Floats otherwise) {
  return a.lane <= b.lane ? then : otherwise;
}

/// In each lane, the entry of `table` that four bits of that lane's word name. It is one of the
/// first `kEntries`.
template <int kShift, size_t kEntries>
Floats lookUp(const Sixteen<Floats>& table, const uint32_t* words) {
  return table[*words >> kShift & kLaneBits];
}

/// Integers that sort as the floats of 0 or more that they come from, and name their own lanes.
struct Ranks {
  static constexpr size_t kLanes = Floats::kLanes;
  uint32_t lane;
};

/// A lane whose value is above its bound is kUnranked.
Ranks rank(Floats value, Floats bound, const uint32_t* laneNumbers) {
  return {bitsOf(value) <= bitsOf(bound) ? (bitsOf(value) & ~kLaneBits) | *laneNumbers : kUnranked};
}

/// The least of `rank - floor`, which wraps around.
uint32_t leastAbove(const Sixteen<Ranks>& ranks, uint32_t floor) {
  uint32_t least = kUnranked;
  for (const Ranks each : ranks) least = std::min(least, each.lane - floor);
  return least;
}

// Speed matters less here than the size of the code.
#undef WARREN_FLATTEN
#define WARREN_FLATTEN

#include "common/bvh/axes_portable.inc"
#include "common/bvh/kernels.inc"

}  // namespace

const Kernels kPortableKernels = kernelsNamed("portable");

}  // namespace warren
