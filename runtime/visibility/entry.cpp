#include "runtime/visibility/entry.hpp"

#include <cassert>

#include "runtime/level/tree_walk.hpp"
#include "warren/geometry/face.hpp"

namespace warren {

void EntryFinder::EntrancePart::clip(const Planed& plane) {
  const Side side = classifyFace(polygon(), plane, 0);
  if (side == Side::Back) count = 0;
  if (side != Side::Spanning) return;
  std::array<Vec3d, 2 * kMostCorners> kept;
  size_t keptCount = 0;
  splitFace(
      polygon(), plane, 0, [&](Vec3d corner) { kept[keptCount++] = corner; }, [](Vec3d) {});
  if (keptCount > kMostCorners) return;
  count = keptCount;
  std::copy_n(kept.begin(), count, corners.begin());
}

bool EntryFinder::allEntryLeaves(const ViewVolume& volume, Callback<bool(uint32_t leaf)> accept) {
  const Bounds domain = toBounds(level_.info[0].domain);
  std::array<Plane, Frustum::kMaxPlanes + 6> storage;
  auto end = std::ranges::copy(volume.planes(), storage.begin()).out;
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    *end++ = Plane::fromNormal(axis, domain.min);
    *end++ = Plane::fromNormal(-axis, domain.max);
  }
  const std::span<const Plane> planes(storage.begin(), end);
  auto isEntrance = [&](const Plane& plane) { return volume.entersThrough(plane); };
  entrance_ = {};
  if (std::ranges::none_of(planes, isEntrance)) {
    entrance_.add(volume.eye);
    return accept(leafAt(level_, volume.eye));
  }

  // Each entrance is the polygon that the other planes leave of a plane that rays come through.
  const Vec3d centre(toVec3(level_.info[0].treeCentre));
  const double thickness = volume.precision();
  auto inTreeSpace = [&](const Plane& plane, double margin) {
    const Vec3d normal(plane.normal);
    return Planed{normal, plane.offset + dot(normal, centre) + margin};
  };
  for (const Plane& entrance : planes) {
    if (!isEntrance(entrance)) continue;
    EntrancePart& part = pending_[0];
    part.child = level_.info[0].treeRoot;
    part.count = 4;
    std::ranges::copy(hugePortal(inTreeSpace(entrance, 0),
                                 {Vec3d(domain.min) - centre, Vec3d(domain.max) - centre}),
                      part.corners.begin());
    for (const Plane& plane : planes) part.clip(inTreeSpace(plane, thickness));
    for (const Vec3d corner : part.polygon()) entrance_.add(Vec3(corner + centre));
    if (part.count > 0 && !allLeavesUnder(thickness, accept)) return false;
  }
  return true;
}

// Pushes the entrance at the bottom of the stack down the tree. What is within `thickness` of a
// splitter goes to both sides, since faces were moved onto it.
bool EntryFinder::allLeavesUnder(double thickness, Callback<bool(uint32_t leaf)> accept) {
  for (size_t count = 1; count > 0;) {
    EntrancePart& part = pending_[count - 1];
    if (part.count == 0 || isTreeLeaf(part.child)) {
      if (part.count > 0 && !accept(part.child)) return false;
      --count;
      continue;
    }
    const format::TreeNode& node = level_.nodes[part.child];
    const Planed plane = planeOf(level_, node);
    double least = Boundsd::kFar;
    double most = -Boundsd::kFar;
    for (const Vec3d corner : part.polygon()) {
      least = std::min(least, plane.distanceTo(corner));
      most = std::max(most, plane.distanceTo(corner));
    }
    part.child = node.children[least > thickness ? 0 : 1];
    if (least > thickness || most < -thickness) continue;
    assert(count < pending_.size());
    EntrancePart& front = pending_[count++];
    front = part;
    front.child = node.children[0];
    front.clip({plane.normal, plane.offset + thickness});
    part.clip({-plane.normal, thickness - plane.offset});
  }
  return true;
}

}  // namespace warren
