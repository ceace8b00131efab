// Rays, sweeps and overlaps. Answers are bit-identical on every processor and compiler.
//
// A query with a negative size, or with a coordinate or a size that is not finite or is beyond
// 1e9 m, finds nothing. So does a ray of no length. A sweep of no length tests for overlap.
#pragma once

#include <optional>
#include <span>

#include "warren/geometry/triangle.hpp"
#include "warren/hit.hpp"
#include "warren/parts.hpp"

namespace warren {

/// A level to query, where it was compiled or somewhere else. A Level or a Parts converts to one.
struct Collider {
  Collider(const Level& unmoved) : level(unmoved) {}
  /// The level of some parts, with each of them where it stands at the time of a query.
  Collider(const Parts& parts) : level(parts.level()), doors(parts) {}
  /// `toWorld` takes the level into the world. It may rotate, translate and scale, but must have an
  /// inverse. Queries and their answers are then in world space.
  Collider(const Level& moved, const Mat4& toWorld) : level(moved), placement(toWorld) {}

  LevelRef level;
  std::optional<Mat4> placement;
  /// The state of this level's doors or parts, in place of the Filter's.
  std::optional<Doors> doors;

 private:
  friend const LevelData& dataOf(const Collider& collider) { return dataOf(*collider.level); }
};

/// The first hit on a segment. No ray slips between triangles that share an edge or a corner. Of
/// those that are hit at the same `t`, it gives the one with the lowest number.
WARREN_API std::optional<RayHit> castRay(const Collider& collider, Vec3 from, Vec3 to,
                                         const Filter& filter = {}, Sides sides = Sides::Both);

/// Whether anything is hit. It is faster than castRay(). For a line of sight, give it a filter with
/// Surfaces::Opaque.
WARREN_API bool isBlocked(const Collider& collider, Vec3 from, Vec3 to, const Filter& filter = {},
                          Sides sides = Sides::Both);

/// The hits on a segment, nearest first; if they do not all fit, the nearest ones. A ray exactly
/// through an edge hits each triangle that has the edge.
WARREN_API Written castRayAll(const Collider& collider, Vec3 from, Vec3 to, std::span<RayHit> hits,
                              const Filter& filter = {}, Sides sides = Sides::Both);

/// A convex shape about its centre. Radii and half extents under twice contactTolerance() count as
/// that much.
struct Shape {
  enum class Kind { Sphere, Capsule, Box };

  static constexpr Shape sphere(float radius) { return {Kind::Sphere, radius, {}}; }
  /// All points within `radius` of the segment from `-halfSegment` to `halfSegment`.
  static constexpr Shape capsule(float radius, Vec3 halfSegment) {
    return {Kind::Capsule, radius, halfSegment};
  }
  /// A box that is aligned with the world's axes.
  static constexpr Shape box(Vec3 halfExtents) { return {Kind::Box, 0, halfExtents}; }

  Kind kind = Kind::Sphere;
  float radius = 0;
  Vec3 half;
};

/// How deep, in metres, a shape at `position` may lie in a surface and still only touch it:
/// 0.1 mm, or twice the spacing of floats there if that is more.
WARREN_API float contactTolerance(Vec3 position);

/// An overlap. Moving the shape `depth` metres along `normal` takes it out of that triangle.
struct Contact : SurfacePoint {
  float depth = 0;
};

struct SweepHit : Contact {
  float t = 0;                 ///< 0 at the sweep's start and 1 at its end.
  bool startedInside = false;  ///< Then `t` is 0 and this is the deepest overlap.
};

/// The first contact of a shape whose centre moves along a segment, at any speed. Both sides of a
/// triangle stop it. A shape that only touches a surface may slide along it or leave it.
WARREN_API std::optional<SweepHit> sweep(const Collider& collider, const Shape& shape, Vec3 from,
                                         Vec3 to, const Filter& filter = {});

/// Whether the shape is in any triangle, deeper than touching.
WARREN_API bool overlaps(const Collider& collider, const Shape& shape, Vec3 position,
                         const Filter& filter = {});

/// The shape's overlaps, deepest first; if they do not all fit, the deepest ones. A triangle on or
/// behind the plane of a deeper contact is left out, so a flat floor gives one however it is cut.
WARREN_API Written findContacts(const Collider& collider, const Shape& shape, Vec3 position,
                                std::span<Contact> contacts, const Filter& filter = {});

/// The numbers of the colliding triangles that the shape overlaps, each once and in rising order.
WARREN_API Written findTriangles(const Collider& collider, const Shape& shape, Vec3 position,
                                 std::span<uint32_t> triangles, const Filter& filter = {});

struct NearestPoint : SurfacePoint {
  float distance = 0;  ///< How far it is from the point that was asked about, in metres.
};

/// The point of the level that is closest to `point`, if one is within `maxDistance` metres, which
/// may be infinite.
WARREN_API std::optional<NearestPoint> closestPoint(const Collider& collider, Vec3 point,
                                                    float maxDistance, const Filter& filter = {});

}  // namespace warren
