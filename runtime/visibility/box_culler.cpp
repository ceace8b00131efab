#include "runtime/visibility/box_culler.hpp"

#include <bit>

#include "runtime/level/level_data.hpp"

namespace warren {
namespace {

using format::ClusterQuad;

/// FourPlanes as plain floats: the rows x, y, z and offset, with a column for each plane.
using PlaneRows = std::array<std::array<float, 4>, 4>;

/// The box of a cluster is stored in bytes, which count steps across the box of its group.
struct ByteGrid {
  Vec3 least;  // the group's least corner, relative to the eye
  Vec3 step;
};

/// A plane in the units of a ByteGrid, so that four boxes are tested without being decoded.
struct GridPlane {
  Float4 x, y, z, offset;
  std::array<uint8_t, 3> rows;  // of ClusterQuad::box, for the corner that is furthest in front
};

GridPlane onGrid(const FourPlanes& planes, size_t lane, const ByteGrid& grid, float precision) {
  const auto rows = std::bit_cast<PlaneRows>(planes);
  const Vec3 normal{rows[0][lane], rows[1][lane], rows[2][lane]};
  const Vec3 size = absolute(normal);
  return {normal.x * grid.step.x,
          normal.y * grid.step.y,
          normal.z * grid.step.z,
          rows[3][lane] + dot(normal, grid.least) + precision * (size.x + size.y + size.z),
          {uint8_t(normal.x > 0), uint8_t(2 + int(normal.y > 0)), uint8_t(4 + int(normal.z > 0))}};
}

}  // namespace

BoxCuller::BoxCuller(const ViewVolume& volume, const Screen& screen)
    : eye_(volume.eye),
      direction_(volume.direction),
      range_(volume.range),
      precision_(volume.precision()),
      isParallel_(volume.isParallel()) {
  std::array<PlaneRows, 3> others{};
  size_t count = 0;
  auto add = [&](Vec3 normal, float offset) {
    for (int axis = 0; axis < 3; ++axis) others[count / 4][axis][count % 4] = normal[axis];
    others[count / 4][3][count % 4] = offset;
    ++count;
  };
  // The window's sides stand in for the planes that the rays run along.
  for (const Plane& plane : volume.planes())
    if (!screen.isFlat() || !volume.runsAlong(plane)) add(plane.normal, plane.distanceTo(eye_));
  // A large box behind the eye can be in front of each side.
  if (screen.ahead() != Vec3{}) add(screen.ahead(), 0);
  for (; 4 * (count_ - 1) < count; ++count_)
    planes_[count_] = std::bit_cast<FourPlanes>(others[count_ - 1]);
  planes_[0] = screen.planesOf(screen.whole());
}

bool BoxCuller::isInRange(Vec3 centre, Vec3 half) const {
  const auto [x, y, z] = absolute(centre) - half;
  return length(Vec3{std::max(x, 0.0F), std::max(y, 0.0F), std::max(z, 0.0F)}) <= range_;
}

/// Returns those of some clusters of a quad that the antiportals hide, as bits.
uint32_t BoxCuller::occludedLanes(const Bounds& groupBox, const ClusterQuad& quad,
                                  uint32_t lanes) const {
  const Vec3 step = groupBox.size() / ClusterQuad::kBoxSteps;
  uint32_t hidden = 0;
  for (; lanes != 0; lanes &= lanes - 1) {
    const auto lane = size_t(std::countr_zero(lanes));
    Bounds box;
    for (int axis = 0; axis < 3; ++axis) {
      box.min[axis] = groupBox.min[axis] + step[axis] * float(quad.box[2 * axis][lane]);
      box.max[axis] = groupBox.min[axis] + step[axis] * float(quad.box[2 * axis + 1][lane]);
    }
    hidden |= uint32_t(occlusion_->hides(box, window_)) << lane;
  }
  return hidden;
}

// A triangle with normal n and a corner at p faces the eye e if n.(e - p) > 0. With n within the
// spread of the axis a, that is at most a.e - floor + spread * |e - p|. This is the cone of normals
// of Shirman and Abi-Ezzi (1993), with a floor in place of its apex, which is exact for a flat
// wall.
uint32_t BoxCuller::visibleClusters(const format::Group& group, const ClusterQuad* quads,
                                    uint32_t wanted, uint32_t across, ClusterTest test) const {
  const Bounds box = toBounds(group.bounds);
  const ByteGrid grid{box.min - eye_, box.size() / ClusterQuad::kBoxSteps};
  std::array<GridPlane, 16> planes;
  size_t planeCount = 0;
  for (; across != 0; across &= across - 1) {
    const auto index = size_t(std::countr_zero(across));
    planes[planeCount++] = onGrid(planes_[index / 4], index % 4, grid, precision_);
  }
  // The terms of the test of facing that all clusters share. Heights are in the steps of an axis's
  // bytes, so that those need no scaling, and `base` takes off the bytes' bias.
  const Vec3 half = box.size() / 2;
  const Vec3 toEye = isParallel_ ? -direction_ : -(grid.least + half);
  const float floorStep = isParallel_ ? 0 : half.x + half.y + half.z;
  const float base = ClusterQuad::kUnit *
                     (floorStep + (isParallel_ ? 1e-5F : precision_) - toEye.x - toEye.y - toEye.z);

  uint32_t visible = 0;
  for (uint32_t first = 0; first < format::Group::kMostClusters && wanted >> first != 0;
       first += 4) {
    uint32_t passing = wanted >> first & 0xf;
    if (passing == 0) continue;
    const ClusterQuad& quad = quads[first / 4];
    const std::array<Float4, 6> rows = {Float4(quad.box[0]), Float4(quad.box[1]),
                                        Float4(quad.box[2]), Float4(quad.box[3]),
                                        Float4(quad.box[4]), Float4(quad.box[5])};
    // A cluster is culled if any test gives it a height below zero.
    Float4 least = 0;
    for (const auto& [x, y, z, offset, at] : std::span(planes).first(planeCount))
      least = min(least, x * rows[at[0]] + y * rows[at[1]] + z * rows[at[2]] + offset);
    if (test.cullsBacks) {
      auto squaredReach = [&](int axis) {
        const Float4 reach = max(0 - (rows[2 * axis] * grid.step[axis] + grid.least[axis]),
                                 rows[2 * axis + 1] * grid.step[axis] + grid.least[axis]);
        return reach * reach;
      };
      const Float4 furthest =
          isParallel_ ? 1 : sqrt(squaredReach(0) + squaredReach(1) + squaredReach(2));
      least = min(least, Float4(quad.axis[0]) * toEye.x + Float4(quad.axis[1]) * toEye.y +
                             Float4(quad.axis[2]) * toEye.z - Float4(quad.floor) * floorStep +
                             base + Float4(quad.spread) * furthest);
    }
    passing &= ~lanesAbove(0, least);
    if (occlusion_ != nullptr && group.clusterCount > 1)
      passing &= ~occludedLanes(box, quad, passing);
    visible |= passing << first;
    if (test.needsOnlyOne && passing != 0) break;
  }
  return visible;
}

}  // namespace warren
