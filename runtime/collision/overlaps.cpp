#include "runtime/collision/probe.hpp"

namespace warren {
namespace {

/// Passes each contact to `take` until it returns false.
void forEachContact(const Collider& collider, const Probe& probe, const Shape& asked,
                    Callback<bool(const Contact&)> take) {
  const Vec3 position(probe.position);
  if (!isInRange(position) || !isUsable(asked)) return;
  const float tolerance = toleranceAt(position);
  const Shape shape = thickened(asked, tolerance);
  eachInSweep(collider, volumeOf(shape, position, {}, tolerance),
              [&](const PackedTriangle& triangle, float /*earliest*/) {
                if (!probe.meets(triangle)) return 0.0F;
                const auto contact = withExactShape(shape, [&](const auto& exact) {
                  return contactWith(probe, exact, tolerance, triangle);
                });
                return !contact || take(*contact) ? 0.0F : -1.0F;
              });
}

/// The corners of a contact's triangle, in the level's space. A level that has no mesh has them in
/// its BVH alone.
std::array<Vec3, 3> cornersOf(const Probe& probe, const Contact& contact) {
  const LevelData& level = probe.level;
  if (!level.corners.empty()) return cornersAt(level, level.triangleSlots[contact.triangle]);
  const Vec3 point =
      probe.placement ? Vec3(pointToLevel(*probe.placement, Vec3d(contact.point))) : contact.point;
  const float reach = 4 * (toleranceAt(point) + toleranceAt(contact.point));
  std::array<Vec3, 3> corners{};
  level.kernels->eachNear(level.bvh, point, reach, [&](PackedTriangle triangle) {
    if (triangle.number() != contact.triangle) return reach;
    corners = {triangle.corner(0), triangle.corner(1), triangle.corner(2)};
    return -1.0F;
  });
  return corners;
}

/// Whether leaving `deeper` also takes the shape out of `other`'s triangle. A contact settles
/// itself, so a triangle that the tree holds twice is listed once.
bool settles(const Probe& probe, const Contact& deeper, const Contact& other) {
  auto reach = [&](const Contact& contact) {
    return reachAlong(probe.see(cornersOf(probe, contact)), Vec3d(deeper.normal));
  };
  return deeper.depth >= other.depth &&
         reach(other) <= reach(deeper) + toleranceAt(Vec3(probe.position));
}

}  // namespace

bool overlaps(const Collider& collider, const Shape& shape, Vec3 position, const Filter& filter) {
  bool found = false;
  forEachContact(collider, {collider, Vec3d(position), filter}, shape, [&](const Contact&) {
    found = true;
    return false;
  });
  return found;
}

Written findContacts(const Collider& collider, const Shape& shape, Vec3 position,
                     std::span<Contact> contacts, const Filter& filter) {
  const Probe probe(collider, Vec3d(position), filter);
  Written written;
  forEachContact(collider, probe, shape, [&](const Contact& found) {
    const auto kept = contacts.first(written.count);
    if (std::ranges::any_of(kept, [&](const Contact& old) { return settles(probe, old, found); }))
      return true;
    const auto end = std::remove_if(kept.begin(), kept.end(),
                                    [&](const Contact& old) { return settles(probe, found, old); });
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
  forEachContact(collider, {collider, Vec3d(position), filter}, shape, [&](const Contact& found) {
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
  const Probe probe(collider, Vec3d(point), filter);
  const Vec3 centre(probe.inLevel);
  if (!isInRange(point) || !isInRange(centre) || !(maxDistance >= 0)) return {};
  const float rounding = collider.placement ? toleranceAt(centre) : 0;
  // A finite reach keeps the search out of the tree's empty slots, which are infinitely far.
  float reach = std::min(maxDistance, 8 * kMaxCoordinate);
  const Capsule dot{};
  std::optional<NearestPoint> nearest;
  probe.level.kernels->eachNear(
      probe.level.bvh, centre, reach + rounding, [&](PackedTriangle triangle) {
        const Separation way = separate(dot, probe.see(triangle));
        if (const auto away = float(std::abs(way.depth)); away <= reach && probe.meets(triangle)) {
          reach = away;
          nearest = {probe.describe(triangle, way.normal * way.depth, way.normal), away};
        }
        return reach + rounding;
      });
  return nearest;
}

}  // namespace warren
