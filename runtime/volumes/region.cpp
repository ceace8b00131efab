// A point is inside if the facets wind round it: a ray from it leaves through more of them than it
// enters by, or fewer. Unlike a count of odd and even, that is also right where the closed parts of
// a volume overlap, as brushes do.
//
// The ray goes straight up, so each test is one of sides in plan. Two facets compute the same
// number for their shared edge but for its sign, and a tie goes as if the point were a little
// further along X, and less still along Z. So the ray passes through just one of them. That is
// Edelsbrunner and Muecke's "Simulation of simplicity" (1990).
#include "runtime/volumes/region.hpp"

namespace warren {
namespace {

/// Twice the area, seen from above, between the origin and an edge.
double areaInPlan(Vec3d from, Vec3d to) { return from.z * to.x - from.x * to.z; }

double sideOf(Vec3d from, Vec3d to) {
  if (const double area = areaInPlan(from, to); area != 0) return signOf(area);
  return signOf(from.z != to.z ? to.z - from.z : from.x - to.x);
}

/// 1 or -1, by its facing, for a facet above the origin, and 0 for any other.
double windingOf(const Corners& facet) {
  const auto& [a, b, c] = facet;
  const double side = sideOf(a, b);
  if (sideOf(b, c) != side || sideOf(c, a) != side) return 0;
  const double height = areaInPlan(b, c) * a.y + areaInPlan(c, a) * b.y + areaInPlan(a, b) * c.y;
  return height * side > 0 ? side : 0;
}

Corners relativeTo(const std::array<Vec3, 3>& facet, Vec3d point) {
  return seenFrom({Vec3d(facet[0]), Vec3d(facet[1]), Vec3d(facet[2])}, point);
}

}  // namespace

bool Region::holds(Vec3d point) const {
  Bounds ray{Vec3(point), Vec3(point)};
  ray.max.y = Bounds::kFar;
  double winding = 0;
  anyFacet([&](const Bounds& box) { return box.overlaps(ray); },
           [&](const std::array<Vec3, 3>& facet) {
             winding += windingOf(relativeTo(facet, point));
             return false;
           });
  return winding != 0;
}

bool Region::overlaps(const Bounds& box) const {
  const Vec3d centre = Boundsd(box).centre();
  const Box shape{Boundsd(box).size() / 2};
  return holds(centre) || anyFacet([&](const Bounds& other) { return other.overlaps(box); },
                                   [&](const std::array<Vec3, 3>& facet) {
                                     return separate(shape, relativeTo(facet, centre)).depth >= 0;
                                   });
}

bool Region::anyPartIn(const Bounds& box, int halvings, Callback<bool(const Bounds&)> test) const {
  if (!test(box) || !overlaps(box)) return false;
  if (halvings == 0) return true;
  const int axis = longestAxis(box.size());
  Bounds low = box;
  Bounds high = box;
  low.max[axis] = high.min[axis] = box.centre()[axis];
  return anyPartIn(low, halvings - 1, test) || anyPartIn(high, halvings - 1, test);
}

bool Region::anyPart(Callback<bool(const Bounds&)> test) const {
  // Enough to tell the arms of an L or a U from the room between them.
  constexpr int kHalvings = 8;
  return anyPartIn(bounds(), kHalvings, test);
}

}  // namespace warren
