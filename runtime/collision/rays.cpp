#include "runtime/collision/query.hpp"

namespace warren {
namespace {

/// Whether the kernels can take a query's segment and filter as they are.
bool isPlain(const Collider& collider) { return !collider.placement && !collider.doors; }

void moveToWorld(RayHit& hit, const Collider& collider, Vec3 from, Vec3 to) {
  if (!collider.placement) return;
  hit.point = pointAlong(from, to, hit.t);
  hit.normal = Vec3(directionToWorld(*collider.placement, Vec3d(hit.normal)));
}

WARREN_NOINLINE std::optional<RayHit> castRayInLevel(const Collider& collider, Vec3 from, Vec3 to,
                                                     const Filter& filter, Sides sides) {
  const LevelData& level = dataOf(collider);
  auto hit = level.kernels->firstHit(level.bvh, inLevel(collider, from), inLevel(collider, to),
                                     filterFor(collider, filter), sides);
  if (hit) moveToWorld(*hit, collider, from, to);
  return hit;
}

WARREN_NOINLINE bool findHitsInLevel(const Collider& collider, Vec3 from, Vec3 to,
                                     const Filter& filter, Sides sides,
                                     const Callback<float(const RayHit&)>* taker) {
  const LevelData& level = dataOf(collider);
  return level.kernels->anyHit(level.bvh, inLevel(collider, from), inLevel(collider, to),
                               filterFor(collider, filter), sides, taker);
}

}  // namespace

std::optional<RayHit> castRay(const Collider& collider, Vec3 from, Vec3 to, const Filter& filter,
                              Sides sides) {
  if (!isPlain(collider)) return castRayInLevel(collider, from, to, filter, sides);
  const LevelData& level = dataOf(collider);
  return level.kernels->firstHit(level.bvh, from, to, filter, sides);
}

bool isBlocked(const Collider& collider, Vec3 from, Vec3 to, const Filter& filter, Sides sides) {
  if (!isPlain(collider)) return findHitsInLevel(collider, from, to, filter, sides, nullptr);
  const LevelData& level = dataOf(collider);
  return level.kernels->anyHit(level.bvh, from, to, filter, sides, nullptr);
}

Written castRayAll(const Collider& collider, Vec3 from, Vec3 to, std::span<RayHit> hits,
                   const Filter& filter, Sides sides) {
  Written written;
  const auto keep = [&](const RayHit& hit) {
    // The tree may hold a triangle in several boxes.
    if (std::ranges::count(hits.first(written.count), hit.triangle, &RayHit::triangle) == 0)
      insertSorted(hits, written, hit, [](const RayHit& a, const RayHit& b) {
        return std::pair(a.t, a.triangle) < std::pair(b.t, b.triangle);
      });
    if (!written.truncated) return 1.0F;
    return hits.empty() ? -1.0F : hits.back().t;
  };
  const Callback<float(const RayHit&)> taker(keep);
  findHitsInLevel(collider, from, to, filter, sides, &taker);
  for (RayHit& hit : hits.first(written.count)) moveToWorld(hit, collider, from, to);
  return written;
}

}  // namespace warren
