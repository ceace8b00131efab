#include "compiler/stages/sight/silhouette.hpp"

namespace warren {
namespace {

/// The cut that keeps every point, parallel to the line between the points that touch the corner's
/// two edges.
Silhouette::Bevel bevelOf(std::span<const Vec3> points, Vec3 corner, int across, int up) {
  auto offsetOf = [&](Vec3 point) { return absolute(Vec3d(point) - Vec3d(corner)); };
  double width = Boundsd::kFar;
  double height = Boundsd::kFar;
  constexpr double kOnEdge = 1e-3;  // in metres
  for (Vec3 point : points) {
    const Vec3d offset = offsetOf(point);
    if (offset[up] < kOnEdge) width = std::min(width, offset[across]);
    if (offset[across] < kOnEdge) height = std::min(height, offset[up]);
  }
  if (std::min(width, height) < 10 * kOnEdge) return {};
  double depth = 1;
  for (Vec3 point : points)
    depth = std::min(depth, offsetOf(point)[across] / width + offsetOf(point)[up] / height);
  constexpr double kRounding = 1 - 1e-5;
  return {float(width * depth * kRounding), float(height * depth * kRounding)};
}

}  // namespace

Silhouette Silhouette::around(std::span<const Vec3> points) {
  Silhouette result;
  for (Vec3 point : points) result.bounds.add(point);
  for (int across = 0; across < 3; ++across) {
    const int up = (across + 1) % 3;
    Vec3 lower = result.bounds.min;
    Vec3 upper = result.bounds.max;
    std::swap(lower[across], upper[across]);
    result.pictures[across] = {bevelOf(points, lower, across, up),
                               bevelOf(points, upper, across, up)};
  }
  return result;
}

}  // namespace warren
