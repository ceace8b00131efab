// The trees that a query of one collider searches: its level's, and one for each part that has
// moved.
#pragma once

#include "runtime/parts/parts_data.hpp"
#include "warren/collision.hpp"

namespace warren {

/// A tree where it stands in the world, and the triangles of it that count.
struct PlacedBvh {
  /// The tree of a collider's level. It has all that is fixed, and the parts that are at rest.
  PlacedBvh(const Collider& collider, const Filter& wanted)
      : level(dataOf(collider)),
        filter{wanted.layers, collider.doors ? *collider.doors : wanted.doors, wanted.surfaces},
        parts(partsOf(level, filter.doors)),
        bvh(parts ? parts->restingBvh : level.bvh) {
    if (collider.placement) pose.emplace(*collider.placement);
    if (filter.doors.parts && !parts) filter.doors = {};
  }

  /// The tree of one of a level's parts. `wholeLevel` must have the state of the parts.
  PlacedBvh(const PlacedBvh& wholeLevel, uint32_t part, const Pose& inWorld)
      : level(wholeLevel.level),
        filter{wholeLevel.filter.layers, {wholeLevel.parts->everyDoor}, wholeLevel.filter.surfaces},
        bvh(level.partBvhs[part]),
        pose(inWorld) {}

  bool hasMovedParts() const { return parts && !parts->moved.empty(); }
  Vec3 inLevel(Vec3 point) const { return pose ? Vec3(pose->pointToLevel(Vec3d(point))) : point; }

  const LevelData& level;
  Filter filter;
  const PartsData* parts = nullptr;
  const BvhView& bvh;
  std::optional<Pose> pose;
};

/// What takes a part into the world, when `placement` takes it to its place in a collider's level.
inline Pose poseInWorld(const Collider& collider, const Mat4& placement) {
  return Pose(collider.placement ? *collider.placement * placement : placement);
}

/// The tree of a part where it now stands. `wholeLevel` is the collider's.
inline PlacedBvh bvhOfPart(const Collider& collider, const PlacedBvh& wholeLevel, uint32_t part) {
  const PartsData::Entry& entry = wholeLevel.parts->entries[part];
  if (!collider.placement) return {wholeLevel, part, entry.pose};
  return {wholeLevel, part, poseInWorld(collider, entry.placement)};
}

/// Calls `visit(part)`, in rising order, for each part that has moved and may reach into a box of
/// the world. `wholeLevel` must have the state of the parts.
template <class Visitor>
void forEachMovedPart(const PlacedBvh& wholeLevel, const Bounds& box, Visitor visit) {
  wholeLevel.parts->moved.forEachOverlapping(
      wholeLevel.pose ? Bounds(wholeLevel.pose->boxToLevel(Boundsd(box))) : box, visit);
}

/// The box round a volume on its way.
inline Bounds boundsOf(const SweptVolume& volume) {
  const Vec3 reach = absolute(volume.half) + Vec3{volume.radius, volume.radius, volume.radius};
  Bounds way{volume.from, volume.from};
  way.add(volume.from + volume.motion);
  return {way.min - reach, way.max + reach};
}

/// Calls `visit(tree)` for each of a collider's trees that may reach into a box.
template <class Visitor>
void forEachBvh(const Collider& collider, const Filter& filter, const Bounds& box, Visitor visit) {
  const PlacedBvh wholeLevel(collider, filter);
  visit(wholeLevel);
  if (wholeLevel.hasMovedParts())
    forEachMovedPart(wholeLevel, box,
                     [&](uint32_t part) { visit(bvhOfPart(collider, wholeLevel, part)); });
}

}  // namespace warren
