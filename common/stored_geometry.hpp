// The records of a level's file as points, boxes and planes, and the other way round.
#pragma once

#include "formats/sections.hpp"
#include "warren/geometry/plane.hpp"

namespace warren {

inline Vec3 toVec3(const format::Float3& p) { return {p[0], p[1], p[2]}; }
inline Bounds toBounds(const format::Box& box) { return {toVec3(box.min), toVec3(box.max)}; }

inline format::Float3 toFloat3(Vec3d v) { return {float(v.x), float(v.y), float(v.z)}; }
inline format::Box toBox(const Boundsd& box) { return {toFloat3(box.min), toFloat3(box.max)}; }

inline std::span<const Vec3> asPoints(std::span<const format::Float3> points) {
  static_assert(sizeof(Vec3) == sizeof(format::Float3));
  return {reinterpret_cast<const Vec3*>(points.data()), points.size()};
}

inline std::array<Vec3, 3> cornersAt(const format::Sections& level, uint32_t slot) {
  const auto [a, b, c] = level.corners[slot];
  return {toVec3(level.vertices[a]), toVec3(level.vertices[b]), toVec3(level.vertices[c])};
}

inline bool isTreeLeaf(uint32_t child) { return (child & format::TreeNode::kLeaf) != 0; }

/// The planes of the tree measure a point from the centre of the level.
inline Vec3d inTreeSpace(const format::Sections& level, Vec3 point) {
  return Vec3d(point) - Vec3d(toVec3(level.info[0].treeCentre));
}

inline Planed planeOf(const format::Sections& level, const format::TreeNode& node) {
  const format::Plane& plane = level.planes[node.plane];
  return {Vec3d(toVec3(plane.normal)), double(plane.offset)};
}

}  // namespace warren
