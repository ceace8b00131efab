// Planes, and where points and segments lie against them.
#pragma once

#include <array>
#include <optional>

#include "warren/geometry/vector.hpp"

namespace warren {

/// Only a face can be `Spanning`.
enum class Side { On = 0, Front = 1, Back = 2, Spanning = 3 };

/// The points P with `dot(normal, P) + offset = 0`. The unit normal points to the front.
template <class T>
struct Plane3 {
  Vector3<T> normal;
  T offset = 0;

  static constexpr Plane3 fromNormal(Vector3<T> unitNormal, Vector3<T> point) {
    return {unitNormal, -dot(unitNormal, point)};
  }

  /// Seen from the front, the corners run counter-clockwise. If they are in line, the normal is 0.
  static Plane3 fromCorners(Vector3<T> v0, Vector3<T> v1, Vector3<T> v2) {
    return fromNormal(normalise(cross(v1 - v0, v2 - v0)), v0);
  }

  /// The distance to a point in metres, which is negative behind the plane.
  constexpr T distanceTo(Vector3<T> point) const { return dot(normal, point) + offset; }

  /// The point of the plane that is nearest to `point`.
  constexpr Vector3<T> project(Vector3<T> point) const {
    return point - normal * distanceTo(point);
  }

  constexpr Plane3 flipped() const { return {-normal, -offset}; }

  /// A point within `thickness` metres of the plane is on it.
  constexpr Side classify(Vector3<T> point, T thickness) const {
    const T away = distanceTo(point);
    return away > thickness ? Side::Front : away < -thickness ? Side::Back : Side::On;
  }

  /// Whether a face in this plane is turned to `viewer`. One that is not can be culled.
  constexpr bool faces(Vector3<T> viewer) const { return distanceTo(viewer) > 0; }

  /// Where the segment crosses, if its ends lie on opposite sides. A point in the plane counts as
  /// in front, so a path that halts on the plane crosses it once.
  constexpr std::optional<Vector3<T>> crossing(Vector3<T> from, Vector3<T> to) const {
    const T start = distanceTo(from);
    const T end = distanceTo(to);
    if (!((start >= 0 && end < 0) || (start < 0 && end >= 0))) return {};
    return pointAlong(from, to, start / (start - end));
  }

  /// Two unit vectors in the plane, whose cross product is the normal.
  std::array<Vector3<T>, 2> tangents() const {
    const bool nearerUp = std::abs(normal.y) > std::abs(normal.x);
    const Vector3<T> first =
        normalise(cross(normal, nearerUp ? Vector3<T>{1, 0, 0} : Vector3<T>{0, 1, 0}));
    return {first, cross(normal, first)};
  }
};

using Plane = Plane3<float>;
using Planed = Plane3<double>;

}  // namespace warren
