#include "compiler/support/polygon.hpp"

#include <algorithm>
#include <vector>

namespace warren {

// This is Andrew's monotone chain (1979). The points are sorted along one axis, and each half of
// the hull is a walk through them that drops every corner at which it does not turn left.
Polygon convexHull(std::span<const Vec3d> points, Vec3d normal) {
  struct Projected {
    auto operator<=>(const Projected&) const = default;

    double x, y;
    size_t point;
  };
  auto turnsLeft = [](const Projected& a, const Projected& b, const Projected& c) {
    return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
  };
  const auto [u, v] = Planed{normal, 0}.tangents();
  std::vector<Projected> sorted;
  sorted.reserve(points.size());
  for (const Vec3d point : points) sorted.push_back({dot(point, u), dot(point, v), sorted.size()});
  std::ranges::sort(sorted);

  std::vector<Projected> hull;
  for (int half = 0; half < 2; ++half) {
    const size_t start = hull.size();
    for (const Projected& next : sorted) {
      while (hull.size() >= start + 2 && !turnsLeft(hull[hull.size() - 2], hull.back(), next))
        hull.pop_back();
      hull.push_back(next);
    }
    // Each half ends where the other begins.
    if (!hull.empty()) hull.pop_back();
    std::ranges::reverse(sorted);
  }
  Polygon polygon;
  for (const Projected& corner : hull) polygon.push_back(points[corner.point]);
  return polygon;
}

// The polygon starts as the bounding rectangle. Of the hull's edges, the one that cuts most off it
// is then taken, again and again.
Polygon enclosingPolygon(std::span<const Vec3d> points, const Planed& plane, double margin) {
  constexpr size_t kMostCorners = 8;
  // A cut is worth another corner if it leaves less than this share of the area.
  constexpr double kWorthACorner = 0.98;
  auto boundary = [&](Vec3d inward) {
    double least = Boundsd::kFar;
    for (Vec3d point : points) least = std::min(least, dot(inward, point));
    return Planed{inward, margin - least};
  };
  const auto [u, v] = plane.tangents();
  const Vec3d left = boundary(u).project(plane.project({}));
  const Vec3d right = boundary(-u).project(left);
  Polygon polygon = {boundary(v).project(left), boundary(v).project(right),
                     boundary(-v).project(right), boundary(-v).project(left)};

  const Polygon hull = convexHull(points, plane.normal);
  std::vector<Planed> cuts;
  cuts.reserve(hull.size());
  for (size_t edge = 0; edge < hull.size(); ++edge)
    cuts.push_back(boundary(edgePlane(hull, plane.normal, edge).normal));
  while (polygon.size() < kMostCorners) {
    Polygon best;
    double least = areaOf(polygon) * kWorthACorner;
    for (const Planed& cut : cuts) {
      Polygon smaller = polygon;
      if (!clip(smaller, cut, margin / 100) || areaOf(smaller) >= least) continue;
      least = areaOf(smaller);
      best = smaller;
    }
    if (best.empty()) break;
    polygon = best;
  }
  return polygon;
}

}  // namespace warren
