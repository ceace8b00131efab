// Triangulation of polygons, concave ones included, by ear clipping: a corner whose triangle holds
// no other corner is cut off, until one triangle is left.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "warren/geometry/vector.hpp"

namespace warren {

/// Ear clipping takes quadratic time, so larger polygons are refused.
inline constexpr size_t kMaxPolygonCorners = 20'000;

/// A triangulator keeps its buffers from one polygon to the next.
class Triangulator {
 public:
  /// Appends n - 2 triangles for a polygon of n >= 3 indices into `vertices`. Unless the polygon
  /// crosses itself they cover it exactly and face its way, and corners that lie along an edge give
  /// no needles. A triangle stays as it is, and a plump quad is split from its first corner.
  void triangulate(std::span<const Vec3d> vertices, std::span<const uint32_t> polygon,
                   std::vector<std::array<uint32_t, 3>>& triangles);

 private:
  /// A corner in the polygon's plane, where the ring runs counter-clockwise.
  struct Corner {
    double x, y;
    uint32_t previous, next;
  };

  /// Fills the ring, and returns the polygon's size.
  double flatten(std::span<const Vec3d> vertices, std::span<const uint32_t> polygon);

  /// Whether cutting off `tip` gives a triangle, and leaves a polygon, thicker than `margin`.
  bool isEar(uint32_t tip, double margin) const;

  std::vector<Corner> ring_;
};

}  // namespace warren
