// Every bound is rounded outward, so a cluster is never culled by the loss of its bits.
#include "common/grouping.hpp"

#include "common/stored_geometry.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

using format::ClusterQuad;
using format::Group;

/// What is not a number, as in a damaged file, becomes 0.
uint8_t toByte(double steps) { return steps >= 255 ? 255 : steps > 0 ? uint8_t(steps) : 0; }

template <class Visitor>
void forEachTriangle(const format::Sections& level, uint32_t firstCluster, uint32_t count,
                     const Visitor& visit) {
  for (uint32_t slot = level.clusters[firstCluster].firstSlot;
       slot < level.clusters[firstCluster + count].firstSlot; ++slot) {
    const auto [a, b, c] = cornersAt(level, slot);
    visit(std::array{Vec3d(a), Vec3d(b), Vec3d(c)});
  }
}

Boundsd boundsOf(const format::Sections& level, uint32_t firstCluster, uint32_t count) {
  Boundsd bounds;
  forEachTriangle(level, firstCluster, count, [&](const auto& corners) {
    for (const Vec3d corner : corners) bounds.add(corner);
  });
  return bounds.empty() ? Boundsd{{}, {}} : bounds;
}

void storeBox(const Boundsd& box, const Boundsd& group, ClusterQuad& quad, size_t lane) {
  for (int axis = 0; axis < 3; ++axis) {
    const double scale = ClusterQuad::kBoxSteps / group.size()[axis];
    quad.box[2 * axis][lane] = toByte(std::floor((box.min[axis] - group.min[axis]) * scale));
    quad.box[2 * axis + 1][lane] = toByte(std::ceil((box.max[axis] - group.min[axis]) * scale));
  }
}

void storeFacing(const format::Sections& level, uint32_t cluster, const Boundsd& group,
                 ClusterQuad& quad, size_t lane) {
  constexpr double kUnit = ClusterQuad::kUnit;
  Boundsd normals;
  forEachTriangle(level, cluster, 1, [&](const auto& corners) {
    if (const Vec3d normal = normalise(areaVector(corners)); normal != Vec3d{}) normals.add(normal);
  });
  if (normals.empty()) normals = Boundsd{{}, {}}.grown(1);

  Vec3d axis;
  for (int row = 0; row < 3; ++row) {
    quad.axis[row][lane] = toByte(std::round(normals.centre()[row] * kUnit) + kUnit);
    axis[row] = (quad.axis[row][lane] - kUnit) / kUnit;
  }
  double spread = 0;
  double floor = Boundsd::kFar;
  forEachTriangle(level, cluster, 1, [&](const auto& corners) {
    const Vec3d normal = normalise(areaVector(corners));
    if (normal != Vec3d{}) spread = std::max(spread, distance(normal, axis));
    for (const Vec3d corner : corners) floor = std::min(floor, dot(axis, corner - group.centre()));
  });
  const Vec3d half = group.size() / 2;
  quad.spread[lane] = toByte(std::ceil(spread * kUnit));
  quad.floor[lane] = toByte(std::floor(floor / (half.x + half.y + half.z) * kUnit) + kUnit);
}

}  // namespace

Grouping::Grouping(const format::Sections& level, std::span<const uint32_t> homes) {
  for (uint32_t cluster = 0; cluster < format::clusterCount(level); ++cluster) {
    const uint32_t surface = level.clusters[cluster].surface;
    if (cluster == 0 || surface != groups.back().surface || homes[cluster] != homes[cluster - 1] ||
        groups.back().clusterCount == Group::kMostClusters)
      groups.push_back({{}, cluster, 0, 0, surface});
    ++groups.back().clusterCount;
    groupOfCluster_.push_back(uint32_t(groups.size() - 1));
  }
  uint32_t quadCount = 0;
  for (Group& group : groups) {
    group.firstQuad = quadCount;
    quadCount += (group.clusterCount + 3) / 4;
  }
  quads = std::vector<ClusterQuad>(quadCount);
}

void Grouping::measure(const format::Sections& level, uint32_t groupIndex) {
  Group& group = groups[groupIndex];
  const Boundsd bounds = boundsOf(level, group.firstCluster, group.clusterCount);
  group.bounds = toBox(bounds);
  for (uint32_t index = 0; index < group.clusterCount; ++index) {
    ClusterQuad& quad = quads[group.firstQuad + index / 4];
    storeBox(boundsOf(level, group.firstCluster + index, 1), bounds, quad, index % 4);
    storeFacing(level, group.firstCluster + index, bounds, quad, index % 4);
  }
}

void Grouping::addEntries(std::span<const uint32_t> clusters, uint32_t flags) {
  const size_t first = cellGroups.size();
  for (const uint32_t cluster : clusters) {
    const uint32_t group = groupOfCluster_[cluster];
    if (cellGroups.size() == first || cellGroups.back().group() != group)
      cellGroups.push_back({group | flags, 0});
    cellGroups.back().clusterBits |= 1U << (cluster - groups[group].firstCluster);
  }
}

format::Slice Grouping::addCell(std::span<const uint32_t> fronts, std::span<const uint32_t> backs) {
  const auto first = uint32_t(cellGroups.size());
  addEntries(fronts, 0);
  addEntries(backs, format::CellGroup::kFromBehind);
  return {first, uint32_t(cellGroups.size()) - first};
}

}  // namespace warren
