#include "runtime/collision/probe.hpp"

namespace warren {
namespace {

/// Passes each contact to `take` until it returns false.
template <class Exact, class Taker>
void forEachContact(const Probe& probe, const Exact& shape, const Filter& filter, Taker take) {
  const SweptVolume volume = probe.enclose(shape, {});
  probe.level.kernels->eachNearBox(probe.level, volume.from, absolute(volume.half), volume.radius,
                                   [&](PackedTriangle triangle) {
                                     if (!passes(probe.level, filter, triangle))
                                       return volume.radius;
                                     const auto contact = contactWith(probe, shape, triangle);
                                     return !contact || take(*contact) ? volume.radius : -1.0F;
                                   });
}

/// Whether leaving `deeper` also takes the shape out of `other`'s triangle.
bool settles(const Probe& probe, const Contact& deeper, const Contact& other) {
  auto reach = [&](const Contact& contact) {
    const uint32_t slot = probe.level.triangleSlots[contact.triangle];
    return reachAlong(probe.see(cornersAt(probe.level, slot)), Vec3d(deeper.normal));
  };
  return deeper.depth >= other.depth && reach(other) <= reach(deeper) + probe.tolerance;
}

}  // namespace

bool overlaps(const Collider& collider, const Shape& shape, Vec3 position, const Filter& filter) {
  const Probe probe(collider, position);
  return withExactShape(probe, shape, [&](const auto& exact) {
    bool found = false;
    forEachContact(probe, exact, filter, [&](const Contact&) {
      found = true;
      return false;
    });
    return found;
  });
}

Written findContacts(const Collider& collider, const Shape& shape, Vec3 position,
                     std::span<Contact> contacts, const Filter& filter) {
  const Probe probe(collider, position);
  Written written;
  auto keep = [&](const Contact& found) {
    const auto kept = contacts.first(written.count);
    if (std::ranges::any_of(kept, [&](const Contact& old) { return settles(probe, old, found); }))
      return true;
    const auto end = std::remove_if(kept.begin(), kept.end(),
                                    [&](const Contact& old) { return settles(probe, found, old); });
    written.count = size_t(end - kept.begin());
    insertSorted(contacts, written, found,
                 [](const Contact& a, const Contact& b) { return a.depth > b.depth; });
    return true;
  };
  return withExactShape(probe, shape, [&](const auto& exact) {
    forEachContact(probe, exact, filter, keep);
    return written;
  });
}

std::optional<NearestPoint> closestPoint(const Collider& collider, Vec3 point, float maxDistance,
                                         const Filter& filter) {
  const Probe probe(collider, point);
  if (!probe.isUsable() || !(maxDistance >= 0)) return {};
  // A finite reach keeps the search out of the tree's empty slots, which are infinitely far.
  float reach = std::min(maxDistance, 8 * kMaxCoordinate);
  const Capsule dot{};
  std::optional<NearestPoint> nearest;
  probe.level.kernels->eachNearBox(
      probe.level, Vec3(probe.inLevel), {}, reach + probe.slack(), [&](PackedTriangle triangle) {
        const Corners seen = probe.see(triangle);
        const Separation way = separate(dot, seen);
        if (const auto away = float(std::abs(way.depth));
            away <= reach && passes(probe.level, filter, triangle)) {
          reach = away;
          nearest = {probe.describe(triangle, way.normal * way.depth, way.normal), away};
        }
        return reach + probe.slack();
      });
  return nearest;
}

}  // namespace warren
