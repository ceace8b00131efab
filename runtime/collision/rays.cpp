#include "runtime/collision/query.hpp"

namespace warren {
namespace {

Vec3 inLevel(const Collider& placed, Vec3 point) {
  return Vec3(pointToLevel(*placed.placement, point));
}

void moveToWorld(RayHit& hit, const Collider& placed, Vec3 from, Vec3 to) {
  hit.point = pointAlong(from, to, hit.t);
  hit.normal = Vec3(directionToWorld(*placed.placement, Vec3d(hit.normal)));
}

std::optional<RayHit> castRayAtPlaced(const Collider& placed, Vec3 from, Vec3 to,
                                      const Filter& filter, Sides sides) {
  auto hit = castRay(*placed.level, inLevel(placed, from), inLevel(placed, to), filter, sides);
  if (hit) moveToWorld(*hit, placed, from, to);
  return hit;
}

}  // namespace

std::optional<RayHit> castRay(const Collider& collider, Vec3 from, Vec3 to, const Filter& filter,
                              Sides sides) {
  if (collider.placement) [[unlikely]]
    return castRayAtPlaced(collider, from, to, filter, sides);
  const LevelData& level = dataOf(*collider.level);
  return level.kernels->firstHit(level, from, to, filter, sides);
}

bool isBlocked(const Collider& collider, Vec3 from, Vec3 to, const Filter& filter, Sides sides) {
  if (collider.placement) [[unlikely]]
    return isBlocked(*collider.level, inLevel(collider, from), inLevel(collider, to), filter,
                     sides);
  const LevelData& level = dataOf(*collider.level);
  return level.kernels->anyHit(level, from, to, filter, sides, nullptr);
}

Written castRayAll(const Collider& collider, Vec3 from, Vec3 to, std::span<RayHit> hits,
                   const Filter& filter, Sides sides) {
  Written written;
  if (collider.placement) {
    written = castRayAll(*collider.level, inLevel(collider, from), inLevel(collider, to), hits,
                         filter, sides);
    for (RayHit& hit : hits.first(written.count)) moveToWorld(hit, collider, from, to);
    return written;
  }
  const LevelData& level = dataOf(*collider.level);
  const auto keep = [&](const RayHit& hit) {
    insertSorted(hits, written, hit, [](const RayHit& a, const RayHit& b) { return a.t < b.t; });
    if (!written.truncated) return 1.0F;
    return hits.empty() ? -1.0F : hits.back().t;
  };
  const Callback<float(const RayHit&)> taker(keep);
  level.kernels->anyHit(level, from, to, filter, sides, &taker);
  return written;
}

}  // namespace warren
