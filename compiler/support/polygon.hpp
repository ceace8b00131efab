// Convex polygons that own their corners.
#pragma once

// GCC wrongly believes that moving a small_vector reads past its inner storage.
#if __GNUC__ >= 11
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif

#include <boost/container/small_vector.hpp>
#include <span>

#include "common/point_bounds.hpp"
#include "compiler/support/branchless.hpp"
#include "warren/geometry/face.hpp"

namespace warren {

using Polygon = boost::container::small_vector<Vec3d, 8>;

/// Appends the two parts of a polygon that spans the plane to `front` and `back`.
inline void split(const Polygon& polygon, const Planed& plane, double thickness, Polygon& front,
                  Polygon& back) {
  splitFace(
      polygon, plane, thickness, [&](Vec3d corner) { front.push_back(corner); },
      [&](Vec3d corner) { back.push_back(corner); });
}

/// Keeps the part that is in front of the plane. Returns false if none is.
inline bool clip(Polygon& polygon, const Planed& plane, double thickness = 0) {
  const Side side = classifyFace(polygon, plane, thickness);
  if (side != Side::Spanning) return side == Side::Front;
  Polygon front;
  splitFace(
      polygon, plane, thickness, [&](Vec3d corner) { front.push_back(corner); }, [](Vec3d) {});
  polygon = front;
  return true;
}

/// Returns the plane moved `distance` against its normal, so that more lies in front of it.
inline Planed widened(const Planed& plane, double distance) {
  return {plane.normal, plane.offset + distance};
}

/// The least and the greatest of some heights. It starts out empty.
struct HeightRange {
  void add(double height) {
    low = lesser(low, height);
    high = greater(high, height);
  }

  double low = Boundsd::kFar;
  double high = -Boundsd::kFar;
};

/// Returns the mean of the corners, which lies inside.
template <class Points>
Vec3d middleOf(const Points& points) {
  Vec3d sum;
  for (const Vec3d& point : points) sum += point;
  return sum / double(std::size(points));
}

inline double areaOf(const Polygon& polygon) { return length(areaVector(polygon)); }

/// Returns the points that make the convex hull as seen from along `normal`, counter-clockwise.
Polygon convexHull(std::span<const Vec3d> points, Vec3d normal);

/// Returns a polygon in the plane, of at most eight corners, that holds the projections of the
/// points with `margin` to spare.
Polygon enclosingPolygon(std::span<const Vec3d> points, const Planed& plane, double margin);

}  // namespace warren
