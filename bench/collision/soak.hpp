// A long run of random character moves.
#pragma once

#include <span>

#include "warren/level.hpp"

namespace warren::bench {

/// Counts of moves. The first three are faults, though leaving is one only in a sealed level.
struct Soak {
  size_t left = 0;    ///< It ended outside every cell.
  size_t inWall = 0;  ///< It ended over 1 mm deep in a triangle.
  size_t stuck = 0;   ///< Afterwards no move along an axis or a diagonal took it 1 cm away.
  size_t cutShort = 0;
  size_t grounded = 0;
  double perSecond = 0;
};

/// Strolls, jumps, dashes and lunges under gravity, starting afresh from one of `places` at times.
Soak soak(const Level& level, std::span<const Vec3> places, size_t steps);

}  // namespace warren::bench
