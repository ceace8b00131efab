#include "compiler/stages/mesh/frame.hpp"

#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// Directions that differ by less than this many radians count as the same.
constexpr double kAlignment = 1e-3;

struct OrientedArea {
  Vec3d normal;
  double area = 0;
};

/// GCC 12 drops a conversion to float and straight back when it vectorises one, but it may not skip
/// a volatile.
Vec3d roundedToFloat(Vec3d point) {
  for (int axis = 0; axis < 3; ++axis) {
    const volatile auto rounded = float(point[axis]);
    point[axis] = rounded;
  }
  return point;
}

/// Returns the box round a box that has been turned and moved.
Boundsd transformed(const Mat4d& rigid, const Boundsd& box) {
  const Vec3d half = box.size() / 2;
  const Vec3d reach = absolute(rigid.column(0)) * half.x + absolute(rigid.column(1)) * half.y +
                      absolute(rigid.column(2)) * half.z;
  return {rigid.point(box.centre()) - reach, rigid.point(box.centre()) + reach};
}

/// Sums the area vectors that point along `axis` or against it, with the latter reversed.
Vec3d areaAlong(const std::vector<OrientedArea>& triangles, Vec3d axis) {
  constexpr double kLeastCosine = 1 - kAlignment * kAlignment / 2;
  Vec3d sum;
  for (const auto& [normal, area] : triangles) {
    const double cosine = dot(normal, axis);
    if (std::abs(cosine) > kLeastCosine) sum += normal * std::copysign(area, cosine);
  }
  return sum;
}

/// Returns the line along which most area faces, among those square to `other`, which may be zero.
/// Each normal votes for a bin of a cube map, in which opposite directions share one. The largest
/// triangle of the winning bin then picks out the normals whose mean is taken.
Vec3d commonestAxis(const std::vector<OrientedArea>& triangles, Vec3d other) {
  constexpr int kSteps = 16;
  constexpr int kSide = 2 * kSteps + 1;
  struct Votes {
    double area = 0;
    OrientedArea largest;
  };
  std::vector<Votes> cubeMap(3 * kSide * kSide);
  for (const OrientedArea& triangle : triangles) {
    if (std::abs(dot(triangle.normal, other)) > kAlignment) continue;
    const int axis = longestAxis(triangle.normal);
    const Vec3d onCube = triangle.normal / triangle.normal[axis];
    const auto row = std::lround(onCube[(axis + 1) % 3] * kSteps + kSteps);
    const auto column = std::lround(onCube[(axis + 2) % 3] * kSteps + kSteps);
    Votes& votes = cubeMap[(axis * kSide + row) * kSide + column];
    votes.area += triangle.area;
    if (triangle.area > votes.largest.area) votes.largest = triangle;
  }
  const Vec3d rough = std::ranges::max_element(cubeMap, {}, &Votes::area)->largest.normal;
  const Vec3d mean = areaAlong(triangles, rough);
  return normalise(mean - other * dot(mean, other));
}

double alignedArea(const std::vector<OrientedArea>& triangles, const Mat4d& axes) {
  double area = 0;
  for (int axis = 0; axis < 3; ++axis) area += length(areaAlong(triangles, axes.column(axis)));
  return area;
}

}  // namespace

Boundsd Frame::in(const InLevel<Boundsd>& box) const { return transformed(fromLevel_, box.value); }
InLevel<Boundsd> Frame::out(const Boundsd& box) const {
  return InLevel(transformed(toLevel_, box));
}

Frame findFrame(const Mesh& mesh) {
  // Triangles far below the mean size have uncertain normals, and would have little say.
  const double leastArea = mesh.area / mesh.geometrySize / 16;
  std::vector<OrientedArea> triangles;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const Vec3d area = areaVector(mesh.cornersOf(triangle).value);
    if (mesh.seals(triangle) && length(area) > leastArea)
      triangles.push_back({normalise(area), length(area)});
  }
  const Vec3d centre = roundedToFloat(mesh.bounds.value.centre());
  const Mat4d world = Mat4d::translation(centre);
  const Vec3d first = commonestAxis(triangles, {});
  const Vec3d second = commonestAxis(triangles, first);
  if (first == Vec3d{} || second == Vec3d{}) return Frame(world);

  // The world's axes are exact, so the level's own must line up with clearly more area.
  const double leastGain = mesh.area / 50;
  const Mat4d own = Mat4d::fromAxes(second, first, cross(second, first), centre);
  const bool isTurned = alignedArea(triangles, own) > alignedArea(triangles, world) + leastGain;
  return Frame(isTurned ? own : world);
}

}  // namespace warren
