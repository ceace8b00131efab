// One shape against one triangle, in closed form and in double. The shape's centre starts at the
// origin, so that precision does not depend on where in the level it is.
#pragma once

#include <array>
#include <optional>

#include "warren/geometry/vector.hpp"

namespace warren {

using Corners = std::array<Vec3d, 3>;

/// A sphere is a capsule whose segment has no length.
struct Capsule {
  Vec3d halfSegment;
  double radius;
};

struct Box {
  Vec3d half;
};

inline double signOf(double value) { return double(int(value > 0) - int(value < 0)); }

/// The middle of the part of the shape that reaches furthest along a unit direction.
inline Vec3d furthestPoint(const Capsule& capsule, Vec3d direction) {
  return capsule.halfSegment * signOf(dot(capsule.halfSegment, direction)) +
         direction * capsule.radius;
}
inline Vec3d furthestPoint(const Box& box, Vec3d direction) {
  return {box.half.x * signOf(direction.x), box.half.y * signOf(direction.y),
          box.half.z * signOf(direction.z)};
}

/// The way from a triangle to a shape. `depth` is negative where they are apart.
struct Separation {
  Vec3d normal;
  double depth;
};

Separation separate(const Capsule& capsule, const Corners& triangle);
/// Where they are apart, the depth's size is only a lower bound on their distance.
Separation separate(const Box& box, const Corners& triangle);

/// The point of the triangle that is nearest to the shape, or amid what overlaps it. The box must
/// reach the triangle.
Vec3d contactPoint(const Capsule& capsule, const Corners& triangle);
Vec3d contactPoint(const Box& box, const Corners& triangle);

struct Impact {
  double t;
  Vec3d normal;  // from the triangle to the shape, of any length
};

/// When a shape that starts apart from the triangle first touches it, if by `limit`.
std::optional<Impact> firstImpact(const Capsule& capsule, const Corners& triangle,
                                  const Vec3d& motion, double limit);
std::optional<Impact> firstImpact(const Box& box, const Corners& triangle, const Vec3d& motion,
                                  double limit);

/// Whether `point` lies over a triangle, looking along `normal`, the cross product of its edges.
inline bool isOver(const Corners& triangle, Vec3d normal, Vec3d point) {
  const auto& [a, b, c] = triangle;
  return std::min({dot(cross(b - a, point - a), normal), dot(cross(c - b, point - b), normal),
                   dot(cross(a - c, point - c), normal)}) >= 0;
}

inline Corners seenFrom(const Corners& triangle, const Vec3d& centre) {
  return {triangle[0] - centre, triangle[1] - centre, triangle[2] - centre};
}

inline double reachAlong(const Corners& triangle, Vec3d direction) {
  return std::max(
      {dot(direction, triangle[0]), dot(direction, triangle[1]), dot(direction, triangle[2])});
}

inline Vec3d edgeCross(const Corners& triangle) {
  return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// A squared length of edgeCross() below which a triangle is only its edges.
inline constexpr double kNoArea = 1e-28;

}  // namespace warren
