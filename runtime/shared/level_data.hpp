// What a Level holds.
#pragma once

#include <vector>

#include "formats/sections.hpp"
#include "runtime/shared/file_bytes.hpp"
#include "runtime/shared/grouping.hpp"
#include "warren/level.hpp"

namespace warren {

struct Kernels;

/// On a cache line, as in a mapped file.
struct alignas(format::kSectionAlignment) AlignedBvhNode : format::BvhNode {};

/// What stands in for the sections of a level of version 1.
struct Migrated {
  format::Info info{};
  std::vector<AlignedBvhNode> bvhNodes;
  std::vector<format::Cell> cells;
  std::optional<Grouping> grouping;
};

struct LevelData : format::Sections {
  LevelInfo summary;
  float extent = Bounds::kFar;  // no coordinate is larger
  const Kernels* kernels = nullptr;
  FileBytes file;  // empty where the caller owns the bytes
  Migrated migrated;
};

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

inline bool seesEverything(const LevelData& level, uint32_t cell) {
  return cell >= level.cells.size() || level.cellMatrix.empty() ||
         (level.cells[cell].flags & format::Cell::kSeesEverything) != 0;
}

}  // namespace warren
