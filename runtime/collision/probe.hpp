// A shape at a place, ready to be held against a collider's triangles.
#pragma once

#include "runtime/collision/exact.hpp"
#include "runtime/collision/query.hpp"

namespace warren {

inline Capsule grown(Capsule capsule, double margin) {
  return {capsule.halfSegment, capsule.radius + margin};
}

/// Its corners move by no more than the margin.
inline Box grown(Box box, double margin) {
  const double step = margin * 0.57;
  return {box.half + Vec3d{step, step, step}};
}

/// Sees the collider's triangles from `position`, along the world's axes.
struct Probe {
  Probe(const Collider& collider, Vec3 from)
      : level(dataOf(*collider.level)),
        placement(collider.placement),
        position(from),
        inLevel(placement ? pointToLevel(*placement, from) : Vec3d(from)),
        tolerance(contactTolerance(from)) {}

  bool isUsable() const { return isInRange(position) && isInRange(Vec3(inLevel)); }

  Corners see(const std::array<Vec3, 3>& corners) const {
    Corners seen = {Vec3d(corners[0]) - inLevel, Vec3d(corners[1]) - inLevel,
                    Vec3d(corners[2]) - inLevel};
    if (placement)
      for (Vec3d& corner : seen) corner = directionToWorld(*placement, corner);
    return seen;
  }

  Corners see(PackedTriangle triangle) const {
    return see({triangle.corner(0), triangle.corner(1), triangle.corner(2)});
  }

  SurfacePoint describe(PackedTriangle triangle, Vec3d seenPoint, Vec3d normal) const {
    return surfacePoint(level, triangle, Vec3(Vec3d(position) + seenPoint), Vec3(normal));
  }

  Vec3 toLevel(Vec3d direction) const {
    return Vec3(placement ? directionToLevel(*placement, direction) : direction);
  }

  /// What the kernels must add to a shape, since they get the position rounded to float.
  float slack() const { return placement ? contactTolerance(Vec3(inLevel)) : 0; }

  SweptVolume enclose(const Capsule& capsule, Vec3d motion) const {
    return {Vec3(inLevel), toLevel(motion), toLevel(capsule.halfSegment),
            float(capsule.radius) + slack(), false};
  }

  SweptVolume enclose(const Box& box, Vec3d motion) const {
    const Vec3 half = absolute(toLevel({box.half.x, 0, 0})) +
                      absolute(toLevel({0, box.half.y, 0})) + absolute(toLevel({0, 0, box.half.z}));
    return {Vec3(inLevel), toLevel(motion), half, slack(), true};
  }

  const LevelData& level;
  const std::optional<Mat4>& placement;
  Vec3 position;
  Vec3d inLevel;
  double tolerance;
};

/// Returns `query(exact)` for the shape's exact form, or an empty answer if it is unusable.
template <class Query>
auto withExactShape(const Probe& probe, const Shape& shape, Query query) {
  using Answer = decltype(query(Box{}));
  if (!probe.isUsable() || !isInRange(shape.half)) return Answer{};
  const double least = 2 * probe.tolerance;
  const Vec3d half(shape.half);
  if (shape.kind == Shape::Kind::Box) {
    if (std::min({half.x, half.y, half.z}) < 0) return Answer{};
    return query(Box{{std::max(half.x, least), std::max(half.y, least), std::max(half.z, least)}});
  }
  if (!(shape.radius >= 0 && shape.radius <= kMaxCoordinate)) return Answer{};
  return query(Capsule{shape.kind == Shape::Kind::Capsule ? half : Vec3d{},
                       std::max(double(shape.radius), least)});
}

/// The overlap with a triangle, if it is deeper than touching.
template <class Exact>
std::optional<Contact> contactWith(const Probe& probe, const Exact& shape,
                                   PackedTriangle triangle) {
  const Corners seen = probe.see(triangle);
  if (!(separate(grown(shape, -probe.tolerance), seen).depth > 0)) return {};
  const Separation way = separate(shape, seen);
  return Contact{probe.describe(triangle, contactPoint(shape, seen), way.normal), float(way.depth)};
}

}  // namespace warren
