#pragma once

#include "warren/character.hpp"

namespace warren {

inline constexpr Vec3 kUp{0, 1, 0};

inline Vec3 horizontal(Vec3 v) { return {v.x, 0, v.z}; }

struct Mover::Obstacle {
  SweepHit hit;
  uint32_t collider;
  float travel;  // the share of the motion that leaves a skin's gap
};

}  // namespace warren
