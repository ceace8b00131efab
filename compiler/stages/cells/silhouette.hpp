// Shapes as the lines of one octant meet them.
#pragma once

#include <span>

#include "common/float4.hpp"
#include "warren/geometry/vector.hpp"

namespace warren {

/// Puts a vector into the first three lanes. The fourth repeats x, so it changes no comparison.
inline Float4 toLanes(Vec3 v) { return {v.x, v.y, v.z, v.x}; }

/// Turns (x, y, z) into (y, z, x), so that each lane holds the next axis.
inline Float4 nextAxes(Float4 v) { return v.pick<1, 2, 0, 1>(); }

inline float sumOfAxes(Float4 v) { return (v + v.pick<1>() + v.pick<2>()).first(); }

/// A box in SIMD lanes. In an octant's coordinates, the octant's lines run from `near` towards
/// `far`.
struct LaneBox {
  void add(const LaneBox& other) { *this = {min(near, other.near), max(far, other.far)}; }

  Float4 near, far;
};

/// An eighth of all directions. Its coordinates are mirrored so that its lines rise on every axis.
struct Octant {
  /// Each of the three bits of the index mirrors one axis.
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

/// The outline of a shape in three pictures. Picture `i` shows axis `i` to the right and the next
/// axis upwards. A rising line can miss the shape only by passing its lower right or its upper left
/// corner, so just those matter.
struct Silhouette {
  /// A bevel says how far a corner of the box can be cut off along its two edges, in each picture.
  struct Bevel {
    Float4 across, up;
  };

  /// Makes the silhouette of the convex hull of some points.
  static Silhouette around(std::span<const Vec3> points);

  LaneBox box;
  Bevel lower, upper;
  bool isBevelled;
};

}  // namespace warren
