#include "runtime/collision/probe.hpp"

namespace warren {
namespace {

/// Passes each contact to `take` until it returns false.
void forEachContact(const Collider& collider, const Filter& filter, const Shape& asked,
                    Vec3 position, Callback<bool(const Contact&)> take) {
  if (!isInRange(position) || !isUsable(asked)) return;
  const float tolerance = toleranceAt(position);
  const Shape shape = thickened(asked, tolerance);
  const SweptVolume volume = volumeOf(shape, position, {}, tolerance);
  bool goesOn = true;
  forEachBvh(collider, filter, boundsOf(volume), [&](const PlacedBvh& tree) {
    if (!goesOn) return;
    const Probe probe(tree, Vec3d(position));
    eachInSweep(tree, volume, [&](const PackedTriangle& triangle, float /*earliest*/) {
      if (!probe.meets(triangle)) return 0.0F;
      const auto contact = withExactShape(
          shape, [&](const auto& exact) { return contactWith(probe, exact, tolerance, triangle); });
      if (contact && !take(*contact)) goesOn = false;
      return goesOn ? 0.0F : -1.0F;
    });
  });
}

/// The corners of a contact's triangle, in the level's space. A level that has no mesh has them in
/// its BVH alone.
std::array<Vec3, 3> cornersOf(const PlacedBvh& tree, const Contact& contact) {
  const LevelData& level = tree.level;
  if (!level.corners.empty()) return cornersAt(level, level.triangleSlots[contact.triangle]);
  const Vec3 point = tree.inLevel(contact.point);
  const float inWorld = toleranceAt(contact.point);
  const float reach =
      4 * (toleranceAt(point) + (tree.pose ? tree.pose->lengthToLevel(inWorld) : inWorld));
  std::array<Vec3, 3> corners{};
  level.kernels->eachNear(tree.bvh, point, reach, [&](PackedTriangle triangle) {
    if (triangle.number() != contact.triangle) return reach;
    corners = {triangle.corner(0), triangle.corner(1), triangle.corner(2)};
    return -1.0F;
  });
  return corners;
}

/// The corners of a contact's triangle where it now stands, as seen from `position`.
Corners seenCornersOf(const Collider& collider, const PlacedBvh& wholeLevel, Vec3 position,
                      const Contact& contact) {
  auto seeIn = [&](const PlacedBvh& tree) {
    return Probe(tree, Vec3d(position)).see(cornersOf(tree, contact));
  };
  const bool hasMoved =
      wholeLevel.parts && contact.part != kNone &&
      wholeLevel.parts->entries[contact.part].standing == PartsData::Standing::Moved;
  return hasMoved ? seeIn(bvhOfPart(collider, wholeLevel, contact.part)) : seeIn(wholeLevel);
}

}  // namespace

bool overlaps(const Collider& collider, const Shape& shape, Vec3 position, const Filter& filter) {
  bool found = false;
  forEachContact(collider, filter, shape, position, [&](const Contact&) {
    found = true;
    return false;
  });
  return found;
}

Written findContacts(const Collider& collider, const Shape& shape, Vec3 position,
                     std::span<Contact> contacts, const Filter& filter) {
  const PlacedBvh wholeLevel(collider, filter);
  // Whether leaving `deeper` also takes the shape out of `other`'s triangle. A contact settles
  // itself, so a triangle that the tree holds twice is listed once.
  auto settles = [&](const Contact& deeper, const Contact& other) {
    auto reach = [&](const Contact& contact) {
      return reachAlong(seenCornersOf(collider, wholeLevel, position, contact),
                        Vec3d(deeper.normal));
    };
    return deeper.depth >= other.depth && reach(other) <= reach(deeper) + toleranceAt(position);
  };
  Written written;
  forEachContact(collider, filter, shape, position, [&](const Contact& found) {
    const auto kept = contacts.first(written.count);
    if (std::ranges::any_of(kept, [&](const Contact& old) { return settles(old, found); }))
      return true;
    const auto end = std::remove_if(kept.begin(), kept.end(),
                                    [&](const Contact& old) { return settles(found, old); });
    written.count = size_t(end - kept.begin());
    insertSorted(contacts, written, found,
                 [](const Contact& a, const Contact& b) { return a.depth > b.depth; });
    return true;
  });
  return written;
}

Written findTriangles(const Collider& collider, const Shape& shape, Vec3 position,
                      std::span<uint32_t> triangles, const Filter& filter) {
  Written written;
  // The tree may hold a triangle in several boxes.
  auto dropRepeats = [&] {
    const auto listed = triangles.first(written.count);
    std::ranges::sort(listed);
    written.count = size_t(std::unique(listed.begin(), listed.end()) - listed.begin());
  };
  forEachContact(collider, filter, shape, position, [&](const Contact& found) {
    if (written.count == triangles.size()) dropRepeats();
    if (written.count < triangles.size())
      triangles[written.count++] = found.triangle;
    else
      written.truncated = !std::ranges::binary_search(triangles, found.triangle);
    return !written.truncated;
  });
  dropRepeats();
  return written;
}

std::optional<NearestPoint> closestPoint(const Collider& collider, Vec3 point, float maxDistance,
                                         const Filter& filter) {
  if (!isInRange(point) || !(maxDistance >= 0)) return {};
  // A finite reach keeps the search out of the tree's empty slots, which are infinitely far.
  float reach = std::min(maxDistance, 8 * kMaxCoordinate);
  const Capsule dot{};
  std::optional<NearestPoint> nearest;
  auto searchIn = [&](const PlacedBvh& tree) {
    const Probe probe(tree, Vec3d(point));
    const Vec3 centre(probe.inLevel);
    if (!isInRange(centre)) return;
    auto reachInLevel = [&] {
      if (!tree.pose) return reach;
      return std::min(tree.pose->lengthToLevel(reach) + toleranceAt(centre), 8 * kMaxCoordinate);
    };
    tree.level.kernels->eachNear(tree.bvh, centre, reachInLevel(), [&](PackedTriangle triangle) {
      const Separation way = separate(dot, probe.see(triangle));
      if (const auto away = float(std::abs(way.depth)); away <= reach && probe.meets(triangle)) {
        reach = away;
        nearest = {probe.describe(triangle, way.normal * way.depth, way.normal), away};
      }
      return reachInLevel();
    });
  };
  // The level is searched first, since what it has nearby rules most parts out.
  const PlacedBvh wholeLevel(collider, filter);
  searchIn(wholeLevel);
  if (wholeLevel.hasMovedParts())
    forEachMovedPart(wholeLevel, Bounds{point, point}.grown(reach),
                     [&](uint32_t part) { searchIn(bvhOfPart(collider, wholeLevel, part)); });
  return nearest;
}

}  // namespace warren
