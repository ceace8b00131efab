#include "runtime/collision/query.hpp"

namespace warren {
namespace {

/// Puts the ray into the level's own space. False if it is no usable ray.
inline bool aim(Ray& ray, const Collider& collider, Vec3 from, Vec3 to) {
  if (collider.placement) {
    from = Vec3(pointToLevel(*collider.placement, from));
    to = Vec3(pointToLevel(*collider.placement, to));
  }
  const Vec3 motion = to - from;
  ray.from = {from.x, from.y, from.z};
  ray.motion = {motion.x, motion.y, motion.z};
  return isInRange(from) && isInRange(to) && from != to;
}

inline RayHit describe(const Collider& collider, const RayCrossing& crossing, Vec3 from, Vec3 to) {
  const PackedTriangle triangle = crossing.triangle;
  const Vec3d first(triangle.corner(0));
  Vec3d normal = cross(Vec3d(triangle.corner(1)) - first, Vec3d(triangle.corner(2)) - first);
  if (collider.placement) normal = directionToWorld(*collider.placement, normal);
  double scale = (2.0 * crossing.front - 1) / length(normal);
  if (!std::isfinite(scale)) {
    // A triangle of no area can still plug a seam, but has no normal.
    normal = Vec3d(from) - Vec3d(to);
    scale = 1 / length(normal);
  }
  return {surfacePoint(dataOf(*collider.level), triangle, pointAlong(from, to, crossing.t),
                       Vec3(normal * scale)),
          crossing.t, crossing.u, crossing.v, crossing.front};
}

}  // namespace

std::optional<RayHit> castRay(const Collider& collider, Vec3 from, Vec3 to, const Filter& filter,
                              Sides sides) {
  const LevelData& level = dataOf(*collider.level);
  Ray ray{{}, {}, filter, sides};
  RayCrossing crossing{};
  if (!aim(ray, collider, from, to) || !level.kernels->firstCrossing(level, ray, crossing))
    return {};
  return describe(collider, crossing, from, to);
}

bool isBlocked(const Collider& collider, Vec3 from, Vec3 to, const Filter& filter, Sides sides) {
  const LevelData& level = dataOf(*collider.level);
  Ray ray{{}, {}, filter, sides};
  return aim(ray, collider, from, to) && level.kernels->anyCrossing(level, ray);
}

Written castRayAll(const Collider& collider, Vec3 from, Vec3 to, std::span<RayHit> hits,
                   const Filter& filter, Sides sides) {
  const LevelData& level = dataOf(*collider.level);
  Ray ray{{}, {}, filter, sides};
  Written written;
  if (!aim(ray, collider, from, to)) return written;
  level.kernels->eachCrossing(level, ray, [&](const RayCrossing& crossing) {
    insertSorted(hits, written, describe(collider, crossing, from, to),
                 [](const RayHit& a, const RayHit& b) { return a.t < b.t; });
    if (!written.truncated) return 1.0F;
    return hits.empty() ? -1.0F : hits.back().t;
  });
  return written;
}

}  // namespace warren
