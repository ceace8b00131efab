// The parts that the walk-through moves. Each only says where it is; warren::Parts does the rest.
#pragma once

#include <vector>

#include "warren/warren.hpp"

namespace viewer {

/// A part with the property `rise`, which goes up and down by so many metres.
struct Lift {
  static std::vector<Lift> findAll(const warren::Level& level);

  warren::Mat4 placementAt(float seconds) const;

  uint32_t part;
  float rise;
};

/// A door that turns about an upright hinge. With the property `swing`, it turns by so many degrees
/// about its pivot. Without, it turns about a corner.
struct Door {
  static std::vector<Door> findAll(const warren::Level& level);

  void swing(float seconds);
  warren::Mat4 placement() const;

  uint32_t part;
  warren::Vec3 hinge;
  float openRadians;
  bool wantsOpen = false;
  float openness = 0;  ///< It runs from 0 to 1.
};

}  // namespace viewer
