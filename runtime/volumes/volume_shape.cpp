// A point is inside if the facets wind round it: a ray from it leaves through more of them than it
// enters by, or fewer. Unlike a count of odd and even, that is also right where the closed parts of
// a volume overlap, as brushes do.
#include "runtime/volumes/volume_shape.hpp"

#include "common/winding.hpp"

namespace warren {
namespace {

Corners relativeTo(const std::array<Vec3, 3>& facet, Vec3d point) {
  return seenFrom({Vec3d(facet[0]), Vec3d(facet[1]), Vec3d(facet[2])}, point);
}

}  // namespace

bool VolumeShape::holds(Vec3d point) const {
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

bool VolumeShape::overlaps(const Bounds& box) const {
  const Vec3d centre = Boundsd(box).centre();
  const Box shape{Boundsd(box).size() / 2};
  return holds(centre) || anyFacet([&](const Bounds& other) { return other.overlaps(box); },
                                   [&](const std::array<Vec3, 3>& facet) {
                                     return separate(shape, relativeTo(facet, centre)).depth >= 0;
                                   });
}

bool VolumeShape::anyPartIn(const Bounds& box, int halvings,
                            Callback<bool(const Bounds&)> test) const {
  if (!test(box) || !overlaps(box)) return false;
  if (halvings == 0) return true;
  const int axis = longestAxis(box.size());
  Bounds low = box;
  Bounds high = box;
  low.max[axis] = high.min[axis] = box.centre()[axis];
  return anyPartIn(low, halvings - 1, test) || anyPartIn(high, halvings - 1, test);
}

bool VolumeShape::anyPart(Callback<bool(const Bounds&)> test) const {
  // Enough to tell the arms of an L or a U from the room between them.
  constexpr int kHalvings = 8;
  return anyPartIn(bounds(), kHalvings, test);
}

}  // namespace warren
