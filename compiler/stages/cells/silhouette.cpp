#include "compiler/stages/cells/silhouette.hpp"

#include <tuple>

namespace warren {
namespace {

/// Finds the largest cut off a corner of the box that keeps every point. The cut is parallel to the
/// line between the points that touch the corner's two edges. Returns its length along each edge.
std::pair<float, float> bevelOf(std::span<const Vec3> points, Vec3 corner, int across, int up) {
  // These two lengths are in metres.
  constexpr double kOnEdge = 1e-3;
  constexpr double kLeastBevel = 10 * kOnEdge;
  auto offsetOf = [&](Vec3 point) {
    return std::pair(std::abs(double(point[across]) - corner[across]),
                     std::abs(double(point[up]) - corner[up]));
  };
  double width = Boundsd::kFar;
  double height = Boundsd::kFar;
  for (Vec3 point : points) {
    const auto [x, y] = offsetOf(point);
    if (y < kOnEdge) width = std::min(width, x);
    if (x < kOnEdge) height = std::min(height, y);
  }
  if (std::min(width, height) < kLeastBevel) return {};
  // The line moves towards the corner until no point is left on that side of it.
  double depth = 1;
  for (Vec3 point : points) {
    const auto [x, y] = offsetOf(point);
    depth = std::min(depth, x / width + y / height);
  }
  return {float(width * depth), float(height * depth)};
}

}  // namespace

Silhouette Silhouette::around(std::span<const Vec3> points) {
  Bounds bounds;
  for (Vec3 point : points) bounds.add(point);
  bool isBevelled = false;
  auto bevel = [&](Vec3 acrossFrom, Vec3 upFrom) {
    Vec3 widths;
    Vec3 heights;
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 corner = upFrom;
      corner[axis] = acrossFrom[axis];
      std::tie(widths[axis], heights[axis]) = bevelOf(points, corner, axis, (axis + 1) % 3);
    }
    isBevelled = isBevelled || widths != Vec3{};
    return Bevel{toLanes(widths), toLanes(heights)};
  };
  const Bevel lowerRight = bevel(bounds.max, bounds.min);
  const Bevel upperLeft = bevel(bounds.min, bounds.max);
  return {toLanes(bounds), lowerRight, upperLeft, isBevelled};
}

}  // namespace warren
