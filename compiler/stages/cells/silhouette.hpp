// Shapes as the lines of one octant meet them.
#pragma once

#include <span>

#include "common/float4.hpp"
#include "warren/geometry/vector.hpp"

namespace warren {

/// The spare lane repeats x, so that it changes no comparison.
inline Float4 toLanes(Vec3 v) { return {v.x, v.y, v.z, v.x}; }

/// Each axis's successor.
inline Float4 nextAxes(Float4 v) { return v.pick<1, 2, 0, 1>(); }

inline float sumOfAxes(Float4 v) { return (v + v.pick<1>() + v.pick<2>()).first(); }

/// In an octant's coordinates, its lines run from `near` towards `far`.
struct LaneBox {
  void add(const LaneBox& other) { *this = {min(near, other.near), max(far, other.far)}; }

  Float4 near, far;
};

/// An eighth of all directions. Its coordinates are mirrored so that its lines rise on every axis.
struct Octant {
  static Octant number(int index) {
    auto sign = [&](int bit) { return (index & bit) == 0 ? 1.0F : -1.0F; };
    return {{sign(1), sign(2), sign(4)}};
  }

  Vec3 in(Vec3 v) const { return {v.x * signs.x, v.y * signs.y, v.z * signs.z}; }
  LaneBox in(const LaneBox& box) const {
    const Float4 a = box.near * toLanes(signs);
    const Float4 b = box.far * toLanes(signs);
    return {min(a, b), max(a, b)};
  }

  Vec3 signs;
};

inline LaneBox toLanes(const Bounds& box) { return {toLanes(box.min), toLanes(box.max)}; }

/// Picture `i` of a shape shows axis `i` to the right and the next axis upwards. A rising line can
/// miss the shape only by passing its lower right or its upper left corner, so just those matter.
struct Silhouette {
  /// How far a corner of the box can be cut off along each of its two edges, in each picture.
  struct Bevel {
    Float4 across, up;
  };

  /// Of the hull of some points.
  static Silhouette around(std::span<const Vec3> points);

  LaneBox box;
  Bevel lower, upper;
  bool isBevelled;
};

}  // namespace warren
