// What stops sound, as flat pieces that are as large as is easily found.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "warren/geometry/vector.hpp"

namespace warren {

/// A triangle or a convex quadrilateral of a wall or a door.
struct Panel {
  std::span<const Vec3> outline() const { return std::span(corners).first(count); }
  /// Counts on round the outline.
  Vec3 corner(size_t index) const { return corners[index % count]; }

  std::array<Vec3, 4> corners;  // A triangle repeats its last.
  uint32_t count;
  Vec3 normal;
  uint32_t door;  // or kNone
  float error;    // It is within this many metres of its triangles, and they are of it.
};

inline constexpr float kMostPanelError = 2e-3F;

/// Adds a triangle, and joins it with any of the latest panels that it can.
void addPanel(std::vector<Panel>& panels, const std::array<Vec3, 3>& triangle, uint32_t door);

}  // namespace warren
