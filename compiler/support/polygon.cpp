#include "compiler/support/polygon.hpp"

#include <algorithm>
#include <vector>

namespace warren {

// Andrew's monotone chain.
Polygon convexHull(std::span<const Vec3d> points, const Planed& plane) {
  const auto [u, v] = plane.tangents();
  std::vector<std::pair<double, double>> flat;
  for (Vec3d point : points) flat.emplace_back(dot(point, u), dot(point, v));
  std::ranges::sort(flat);

  std::vector<std::pair<double, double>> hull;
  for (int half = 0; half < 2; ++half) {
    const size_t start = hull.size();
    for (const auto& [x, y] : flat) {
      for (; hull.size() >= start + 2; hull.pop_back()) {
        const auto [ax, ay] = hull[hull.size() - 2];
        const auto [bx, by] = hull.back();
        if ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) break;
      }
      hull.emplace_back(x, y);
    }
    if (!hull.empty()) hull.pop_back();
    std::ranges::reverse(flat);
  }
  Polygon polygon;
  for (const auto& [x, y] : hull) polygon.push_back(plane.project({}) + u * x + v * y);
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

  const Polygon hull = convexHull(points, plane);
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
