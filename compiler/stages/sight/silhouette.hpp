// Shapes as the lines of one octant meet them.
#pragma once

#include <array>
#include <span>

#include "warren/geometry/vector.hpp"

namespace warren {

/// An eighth of all directions. Its coordinates are mirrored so that its lines rise on every axis.
struct Octant {
  Vec3 signs;

  static Octant number(int index) {
    auto sign = [&](int bit) { return (index & bit) == 0 ? 1.0F : -1.0F; };
    return {{sign(1), sign(2), sign(4)}};
  }

  Vec3 in(Vec3 v) const { return {v.x * signs.x, v.y * signs.y, v.z * signs.z}; }
  Bounds in(const Bounds& box) const {
    Bounds mirrored{in(box.min), in(box.min)};
    mirrored.add(in(box.max));
    return mirrored;
  }
};

/// Picture `i` of a shape shows axis `i` to the right and the next axis upwards. A rising line can
/// miss the shape only by passing its lower right or its upper left corner, so just those matter.
struct Silhouette {
  /// How far a corner of the bounds can be cut off, along each of its two edges.
  struct Bevel {
    float across = 0, up = 0;
  };
  struct Picture {
    Bevel lower, upper;

    bool isSquare() const { return lower.across == 0 && upper.across == 0; }
  };

  /// Of the hull of some points.
  static Silhouette around(std::span<const Vec3> points);

  Bounds bounds;
  std::array<Picture, 3> pictures{};
};

}  // namespace warren
