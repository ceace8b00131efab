#include "runtime/collision/rays.hpp"

#include "runtime/collision/query.hpp"

namespace warren {
namespace {

/// Whether the kernels can take a query's segment and filter as they are.
bool isPlain(const Collider& collider, const Filter& filter) {
  return !collider.placement && !collider.doors && !filter.doors.parts;
}

void moveToWorld(RayHit& hit, const PlacedBvh& tree, Vec3 from, Vec3 to) {
  if (!tree.pose) return;
  hit.point = pointAlong(from, to, hit.t);
  hit.normal = Vec3(tree.pose->normalToWorld(Vec3d(hit.normal)));
}

std::optional<RayHit> firstHitIn(const PlacedBvh& tree, Vec3 from, Vec3 to, Sides sides) {
  auto hit = tree.level.kernels->firstHit(tree.bvh, tree.inLevel(from), tree.inLevel(to),
                                          tree.filter, sides);
  if (hit) moveToWorld(*hit, tree, from, to);
  return hit;
}

bool hasHitIn(const PlacedBvh& tree, Vec3 from, Vec3 to, Sides sides) {
  return tree.level.kernels->anyHit(tree.bvh, tree.inLevel(from), tree.inLevel(to), tree.filter,
                                    sides, nullptr);
}

/// Calls `visit(tree)` for each moved part whose box a segment meets by `limit`, a share of its
/// length that `visit` may lower.
template <class Visitor>
void forEachPartOnRay(const Collider& collider, const PlacedBvh& wholeLevel, Vec3 from, Vec3 to,
                      const float& limit, Visitor visit) {
  if (!wholeLevel.hasMovedParts() || limit < 0) return;
  wholeLevel.parts->moved.forEachOnSegment(
      wholeLevel.inLevel(from), wholeLevel.inLevel(to), limit,
      [&](uint32_t part) { visit(bvhOfPart(collider, wholeLevel, part)); });
}

WARREN_NOINLINE WARREN_FLATTEN std::optional<RayHit> firstHitInAll(const Collider& collider,
                                                                   Vec3 from, Vec3 to,
                                                                   const Filter& filter,
                                                                   Sides sides) {
  const PlacedBvh wholeLevel(collider, filter);
  auto first = firstHitIn(wholeLevel, from, to, sides);
  float limit = first ? first->t : 1;
  forEachPartOnRay(collider, wholeLevel, from, to, limit, [&](const PlacedBvh& tree) {
    const auto hit = firstHitIn(tree, from, to, sides);
    if (!hit || (first && !isBefore(*hit, *first))) return;
    first = hit;
    limit = hit->t;
  });
  return first;
}

WARREN_NOINLINE bool hasHitInAny(const Collider& collider, Vec3 from, Vec3 to, const Filter& filter,
                                 Sides sides) {
  const PlacedBvh wholeLevel(collider, filter);
  float limit = hasHitIn(wholeLevel, from, to, sides) ? -1 : 1;
  forEachPartOnRay(collider, wholeLevel, from, to, limit, [&](const PlacedBvh& tree) {
    if (hasHitIn(tree, from, to, sides)) limit = -1;
  });
  return limit < 0;
}

}  // namespace

void eachHit(const PlacedBvh& tree, Vec3 from, Vec3 to, Sides sides,
             Callback<float(const RayHit&)> take) {
  const auto takeInWorld = [&](RayHit hit) {
    moveToWorld(hit, tree, from, to);
    return take(hit);
  };
  const Callback<float(const RayHit&)> taker(takeInWorld);
  tree.level.kernels->anyHit(tree.bvh, tree.inLevel(from), tree.inLevel(to), tree.filter, sides,
                             &taker);
}

std::optional<RayHit> castRay(const Collider& collider, Vec3 from, Vec3 to, const Filter& filter,
                              Sides sides) {
  if (!isPlain(collider, filter)) return firstHitInAll(collider, from, to, filter, sides);
  const LevelData& level = dataOf(collider);
  return level.kernels->firstHit(level.bvh, from, to, filter, sides);
}

bool isBlocked(const Collider& collider, Vec3 from, Vec3 to, const Filter& filter, Sides sides) {
  if (!isPlain(collider, filter)) return hasHitInAny(collider, from, to, filter, sides);
  const LevelData& level = dataOf(collider);
  return level.kernels->anyHit(level.bvh, from, to, filter, sides, nullptr);
}

Written castRayAll(const Collider& collider, Vec3 from, Vec3 to, std::span<RayHit> hits,
                   const Filter& filter, Sides sides) {
  Written written;
  float limit = 1;
  const auto keep = [&](const RayHit& hit) {
    // The tree may hold a triangle in several boxes.
    if (std::ranges::count(hits.first(written.count), hit.triangle, &RayHit::triangle) == 0)
      insertSorted(hits, written, hit, isBefore);
    if (written.truncated) limit = hits.empty() ? -1.0F : hits.back().t;
    return limit;
  };
  const PlacedBvh wholeLevel(collider, filter);
  eachHit(wholeLevel, from, to, sides, keep);
  forEachPartOnRay(collider, wholeLevel, from, to, limit,
                   [&](const PlacedBvh& tree) { eachHit(tree, from, to, sides, keep); });
  return written;
}

}  // namespace warren
