// Segments against single triangles.
#pragma once

#include <array>
#include <optional>

#include "warren/geometry/vector.hpp"

namespace warren {

/// Which sides of a triangle stop a ray. The front is the counter-clockwise side.
enum class Sides { Both, FrontOnly };

/// The point is `(1 - u - v) * v0 + u * v1 + v * v2`, and lies `t` of the way along the segment.
template <class T>
struct TriangleCrossing {
  T t, u, v;
  bool front;
};

/// Moeller and Trumbore, "Fast, minimum storage ray/triangle intersection" (1997), for t in
/// [0, maxT]. Rounding can let a ray slip between two triangles; castRay() never does.
template <class T>
std::optional<TriangleCrossing<T>> crossTriangle(const std::array<Vector3<T>, 3>& triangle,
                                                 Vector3<T> from, Vector3<T> to,
                                                 Sides sides = Sides::Both,
                                                 std::type_identity_t<T> maxT = 1) {
  const Vector3<T> direction = to - from;
  const Vector3<T> edge1 = triangle[1] - triangle[0];
  const Vector3<T> edge2 = triangle[2] - triangle[0];
  const Vector3<T> p = cross(direction, edge2);
  const T determinant = dot(edge1, p);
  if (determinant == 0 || (determinant < 0 && sides == Sides::FrontOnly)) return {};

  const Vector3<T> start = from - triangle[0];
  const Vector3<T> q = cross(start, edge1);
  const T u = dot(start, p) / determinant;
  const T v = dot(direction, q) / determinant;
  const T t = dot(edge2, q) / determinant;
  if (!(u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && t <= maxT)) return {};
  return TriangleCrossing<T>{t, u, v, determinant > 0};
}

}  // namespace warren
