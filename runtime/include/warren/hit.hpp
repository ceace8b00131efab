// What a collision query can meet, and what it says of the place where it does.
#pragma once

#include "warren/geometry/vector.hpp"
#include "warren/surface.hpp"

namespace warren {

/// Which of the surfaces that collide count, by how they look.
enum class Surfaces : uint32_t {
  All,
  Drawn,   ///< All but clip, as for a shot or a pointer.
  Opaque,  ///< All but clip and what is see-through, as for a line of sight.
};

/// Which triangles a query can meet.
struct Filter {
  uint32_t layers = kAllLayers;  ///< A triangle counts if it is on any of these.
  Doors doors{};                 ///< Which doors are closed, or else a Parts.
  Surfaces surfaces = Surfaces::All;
};

/// A point on a triangle of the level.
struct SurfacePoint {
  Vec3 point;
  Vec3 normal;  ///< A unit vector that points from the level towards the query.
  uint32_t triangle = kNone, object = kNone, material = kNone;
  uint32_t part = kNone;  ///< The part that the triangle belongs to, if any.
};

struct RayHit : SurfacePoint {
  float t = 0;         ///< 0 at the ray's start and 1 at its end.
  float u = 0, v = 0;  ///< The point is `(1 - u - v) * v0 + u * v1 + v * v2`.
  bool front = false;  ///< The triangle's front was hit; otherwise `normal` is the back's.
};

}  // namespace warren
