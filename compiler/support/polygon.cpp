#include "compiler/support/polygon.hpp"

#include <algorithm>
#include <vector>

namespace warren {

// Andrew's monotone chain (1979).
Polygon convexHull(std::span<const Vec3d> points, Vec3d normal) {
  struct Shadow {
    double x, y;
    size_t point;
    auto operator<=>(const Shadow&) const = default;
  };
  const auto [u, v] = Planed{normal, 0}.tangents();
  std::vector<Shadow> shadows;
  shadows.reserve(points.size());
  for (const Vec3d point : points)
    shadows.push_back({dot(point, u), dot(point, v), shadows.size()});
  std::ranges::sort(shadows);

  std::vector<Shadow> hull;
  for (int half = 0; half < 2; ++half) {
    const size_t start = hull.size();
    for (const Shadow& next : shadows) {
      for (; hull.size() >= start + 2; hull.pop_back()) {
        const Shadow& a = hull[hull.size() - 2];
        const Shadow& b = hull.back();
        if ((b.x - a.x) * (next.y - a.y) > (b.y - a.y) * (next.x - a.x)) break;
      }
      hull.push_back(next);
    }
    if (!hull.empty()) hull.pop_back();
    std::ranges::reverse(shadows);
  }
  Polygon polygon;
  for (const Shadow& shadow : hull) polygon.push_back(points[shadow.point]);
  return polygon;
}

// The bounding rectangle, less the corners that the hull's edges cut off most.
Polygon enclosingPolygon(std::span<const Vec3d> points, const Planed& plane, double margin) {
  constexpr size_t kMostCorners = 8;
  constexpr double kWorthACorner = 0.98;  // of the area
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
