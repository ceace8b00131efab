// How facets wind round a point, by a ray from it.
//
// The ray goes straight up, so each test is one of sides in plan. Two facets compute the same
// number for their shared edge but for its sign, and a tie goes as if the point were a little
// further along X, and less still along Z. So the ray passes through just one of them. That is
// Edelsbrunner and Muecke's "Simulation of simplicity" (1990).
#pragma once

#include "common/exact.hpp"

namespace warren {

/// Twice the area, seen from above, between the origin and an edge.
inline double areaInPlan(Vec3d from, Vec3d to) { return from.z * to.x - from.x * to.z; }

inline double sideOf(Vec3d from, Vec3d to) {
  if (const double area = areaInPlan(from, to); area != 0) return signOf(area);
  return signOf(from.z != to.z ? to.z - from.z : from.x - to.x);
}

/// 1 or -1, by its facing, for a facet above the origin, and 0 for any other.
inline double windingOf(const Corners& facet) {
  const auto& [a, b, c] = facet;
  const double side = sideOf(a, b);
  if (sideOf(b, c) != side || sideOf(c, a) != side) return 0;
  const double height = areaInPlan(b, c) * a.y + areaInPlan(c, a) * b.y + areaInPlan(a, b) * c.y;
  return height * side > 0 ? side : 0;
}

}  // namespace warren
