#include "compiler/stages/mesh/frame.hpp"

#include "warren/geometry/face.hpp"

namespace warren {
namespace {

struct OrientedArea {
  Vec3d normal;
  double area;
};

Boundsd transformed(const Mat4d& rigid, const Boundsd& box) {
  const Vec3d half = box.size() / 2;
  const Vec3d reach = absolute(rigid.column(0)) * half.x + absolute(rigid.column(1)) * half.y +
                      absolute(rigid.column(2)) * half.z;
  return {rigid.point(box.centre()) - reach, rigid.point(box.centre()) + reach};
}

/// The area that faces along or against `axis`, to within an angle, times its mean normal.
Vec3d areaAlong(const std::vector<OrientedArea>& triangles, Vec3d axis, double radians) {
  Vec3d sum;
  for (const OrientedArea& triangle : triangles)
    if (const double cosine = dot(triangle.normal, axis);
        std::abs(cosine) > 1 - radians * radians / 2)
      sum += triangle.normal * std::copysign(triangle.area, cosine);
  return sum;
}

/// The line along which most area faces, among those square to `other`, which may be zero.
Vec3d commonestAxis(const std::vector<OrientedArea>& triangles, Vec3d other) {
  constexpr int kSteps = 16;
  constexpr int kSide = 2 * kSteps + 1;
  struct Votes {
    double area = 0;
    OrientedArea largest{{}, 0};
  };
  std::vector<Votes> cubeMap(3 * kSide * kSide);
  for (const OrientedArea& triangle : triangles) {
    if (std::abs(dot(triangle.normal, other)) > 1e-3) continue;
    const int axis = longestAxis(triangle.normal);
    auto step = [&](int turn) {
      return int(std::lround(triangle.normal[(axis + turn) % 3] / triangle.normal[axis] * kSteps +
                             kSteps));
    };
    Votes& votes = cubeMap[(axis * kSide + step(1)) * kSide + step(2)];
    votes.area += triangle.area;
    if (triangle.area > votes.largest.area) votes.largest = triangle;
  }
  const Vec3d rough = std::ranges::max_element(cubeMap, {}, &Votes::area)->largest.normal;
  const Vec3d mean = areaAlong(triangles, rough, 1e-3);
  return normalise(mean - other * dot(mean, other));
}

double alignedArea(const std::vector<OrientedArea>& triangles, const Mat4d& axes) {
  double area = 0;
  for (int axis = 0; axis < 3; ++axis)
    area += length(areaAlong(triangles, axes.column(axis), 1e-3));
  return area;
}

}  // namespace

Boundsd Frame::in(const InLevel<Boundsd>& box) const { return transformed(fromLevel_, box.value); }
InLevel<Boundsd> Frame::out(const Boundsd& box) const {
  return InLevel(transformed(toLevel_, box));
}

Frame findFrame(const Mesh& mesh) {
  std::vector<OrientedArea> triangles;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const Vec3d area = areaVector(mesh.cornersOf(triangle).value);
    // Tiny triangles have uncertain normals, and little say.
    if (seals(mesh.kindOf(triangle)) && length(area) > mesh.area / mesh.geometrySize / 16)
      triangles.push_back({normalise(area), length(area)});
  }
  const Vec3d centre(Vec3(mesh.bounds.value.centre()));
  const Vec3d first = commonestAxis(triangles, {});
  const Vec3d second = commonestAxis(triangles, first);
  const Mat4d own = Mat4d::fromAxes(second, first, cross(second, first), centre);
  const Mat4d world = Mat4d::translation(centre);
  const bool isTurned =
      first != Vec3d{} && second != Vec3d{} &&
      alignedArea(triangles, own) > alignedArea(triangles, world) + mesh.area / 50;
  return Frame(isTurned ? own : world);
}

}  // namespace warren
