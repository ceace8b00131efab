// A long run of random character moves.
#pragma once

#include <span>

#include "warren/level.hpp"

namespace warren::bench {

/// The first four count faults.
struct Soak {
  size_t traps = 0;    ///< It was called trapped, or no move took it 1 cm away.
  size_t inWall = 0;   ///< It ended over 1 mm deep in a triangle.
  size_t escapes = 0;  ///< Its centre passed through a surface, or it left a sealed level.
  size_t jitters = 0;  ///< At the end of a steady push it still went to and fro.
  size_t pushes = 0;
  size_t cutShort = 0;
  size_t grounded = 0;
  double perSecond = 0;  ///< Moves of the manual's game loop.
};

/// Lives of 1,000 ticks, each from one of `places`. In a life the character walks and jumps by the
/// manual's loop, at 20 to 240 Hz, and twice pushes one way for hundreds of ticks. In every fourth
/// it dashes and lunges instead. A life ends early if it falls off the level.
Soak soak(const Level& level, std::span<const Vec3> places, size_t steps);

}  // namespace warren::bench
