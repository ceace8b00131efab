// A box and a triangle are apart exactly when one of thirteen axes separates them.
#include <span>

#include "common/exact.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// Calls `visit(axis, low, high)` for each axis. The two overlap along it while the box's centre
/// projects between `low` and `high`. Axes are not of unit length, and may be zero.
template <class Visitor>
void forEachAxis(const Box& box, const Corners& triangle, Visitor visit) {
  auto project = [&](Vec3d axis) {
    const double reach = dot(absolute(axis), box.half);
    const double a = dot(axis, triangle[0]);
    const double b = dot(axis, triangle[1]);
    const double c = dot(axis, triangle[2]);
    visit(axis, std::min({a, b, c}) - reach, std::max({a, b, c}) + reach);
  };
  project(edgeCross(triangle));
  project({0, 1, 0});
  project({1, 0, 0});
  project({0, 0, 1});
  for (size_t i = 0; i < 3; ++i) {
    const Vec3d edge = triangle[(i + 1) % 3] - triangle[i];
    project({0, -edge.z, edge.y});
    project({edge.z, 0, -edge.x});
    project({-edge.y, edge.x, 0});
  }
}

}  // namespace

Separation separate(const Box& box, const Corners& triangle) {
  Vec3d bestAxis{0, 1, 0};
  double least = std::numeric_limits<double>::max();  // depth * |depth|, which needs no root
  forEachAxis(box, triangle, [&](Vec3d axis, double low, double high) {
    const double scale = dot(axis, axis);
    const double overlap = std::min(high, -low);
    const double signedSquare = overlap * std::abs(overlap) / scale;
    if (scale <= kNoArea || !(signedSquare < least)) return;
    least = signedSquare;
    bestAxis = high <= -low ? axis : -axis;
  });
  return {normalise(bestAxis), std::copysign(std::sqrt(std::abs(least)), least)};
}

Vec3d contactPoint(const Box& box, const Corners& triangle) {
  // Each of the six cuts adds at most one corner.
  std::array<std::array<Vec3d, 9>, 2> buffers{{{triangle[0], triangle[1], triangle[2]}}};
  std::span<const Vec3d> inside(buffers[0].data(), 3);
  size_t spare = 1;
  for (int side = 0; side < 6; ++side) {
    Planed wall{{}, box.half[side / 2]};
    wall.normal[side / 2] = side % 2 == 0 ? 1 : -1;
    if (classifyFace(inside, wall, 0) != Side::Spanning) continue;
    auto& kept = buffers[spare];
    size_t count = 0;
    splitFace(
        inside, wall, 0, [&](Vec3d p) { kept[std::min(count++, kept.size() - 1)] = p; },
        [](Vec3d) {});
    inside = {kept.data(), std::min(count, kept.size())};
    spare = 1 - spare;
  }
  Vec3d sum;
  for (Vec3d corner : inside) sum += corner;
  return sum / double(inside.size());
}

std::optional<Impact> firstImpact(const Box& box, const Corners& triangle, const Vec3d& motion,
                                  double limit) {
  // Of axes that tie, the first is kept, which prefers the face.
  Impact impact{0, -motion};
  double leaves = limit;
  forEachAxis(box, triangle, [&](Vec3d axis, double low, double high) {
    // With no speed along the axis these are infinite, or NaN, which the comparisons pass over.
    const double inverseSpeed = 1 / dot(axis, motion);
    const double first = low * inverseSpeed;
    const double second = high * inverseSpeed;
    if (const double enters = std::min(first, second); enters > impact.t)
      impact = {enters, inverseSpeed > 0 ? -axis : axis};
    leaves = std::min(leaves, std::max(first, second));
  });
  return impact.t <= leaves ? std::optional(impact) : std::nullopt;
}

}  // namespace warren
