// Convex faces. A face is any indexable range of corners, counter-clockwise from its front.
#pragma once

#include <array>
#include <cstddef>

#include "warren/geometry/plane.hpp"

namespace warren {

/// Where a face lies, by its corners. Those within `thickness` metres of the plane are on it.
template <class Face, class T>
inline Side classifyFace(const Face& face, const Plane3<T>& plane,
                         std::type_identity_t<T> thickness) {
  T low = 0;
  T high = 0;
  for (const Vector3<T>& corner : face) {
    low = std::min<T>(low, plane.distanceTo(corner));
    high = std::max<T>(high, plane.distanceTo(corner));
  }
  return Side(int(high > thickness) | int(low < -thickness) << 1);
}

/// Splits a face that spans `plane`, and passes each part's corners in order to `front` and `back`.
/// Corners within `thickness` metres of the plane go to both. A part gains at most one corner.
template <class Face, class T, class FrontSink, class BackSink>
void splitFace(const Face& face, const Plane3<T>& plane, std::type_identity_t<T> thickness,
               FrontSink&& front, BackSink&& back) {
  if (std::size(face) == 0) return;
  Vector3<T> from = face[std::size(face) - 1];
  T start = plane.distanceTo(from);
  for (const Vector3<T>& to : face) {
    const T end = plane.distanceTo(to);
    if ((start > thickness && end < -thickness) || (start < -thickness && end > thickness)) {
      // Measured from the front end, so that two faces cut their shared edge at the same point.
      const Vector3<T> cut = start > 0 ? pointAlong(from, to, start / (start - end))
                                       : pointAlong(to, from, end / (end - start));
      front(cut);
      back(cut);
    }
    if (end >= -thickness) front(to);
    if (end <= thickness) back(to);
    from = to;
    start = end;
  }
}

/// The face's normal, scaled by its area in square metres. The face must have a corner.
template <class Face>
auto areaVector(const Face& face) {
  std::remove_cvref_t<decltype(face[0])> sum;
  for (size_t i = 2; i < std::size(face); ++i)
    sum += cross(face[i - 1] - face[0], face[i] - face[0]);
  return sum / 2;
}

/// The plane through the edge from corner `edge` to the next, perpendicular to a face with the
/// given normal. The face lies in front of it.
template <class Face, class T>
Plane3<T> edgePlane(const Face& face, Vector3<T> normal, size_t edge) {
  const Vector3<T> along = face[edge + 1 == std::size(face) ? 0 : edge + 1] - face[edge];
  return Plane3<T>::fromNormal(normalise(cross(normal, along)), face[edge]);
}

/// Where a segment passes through a face that lies in `plane`, from either side. Edges count.
template <class Face, class T>
std::optional<Vector3<T>> crossFace(const Face& face, const Plane3<T>& plane, Vector3<T> from,
                                    Vector3<T> to) {
  const auto point = plane.crossing(from, to);
  for (size_t edge = 0; point && edge < std::size(face); ++edge)
    if (edgePlane(face, plane.normal, edge).distanceTo(*point) < 0) return {};
  return point;
}

/// A square in `plane`, facing as it does, that covers all of the plane within `bounds`.
template <class T>
std::array<Vector3<T>, 4> hugePortal(const Plane3<T>& plane, const Bounds3<T>& bounds) {
  const Vector3<T> centre = plane.project(bounds.centre());
  const T reach = length(bounds.size());
  const auto [first, second] = plane.tangents();
  const Vector3<T> u = first * reach;
  const Vector3<T> v = second * reach;
  return {centre - u - v, centre + u - v, centre + u + v, centre - u + v};
}

}  // namespace warren
