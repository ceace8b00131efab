#include "compiler/import/map/placement.hpp"

#include <algorithm>

#include "compiler/support/input_error.hpp"
#include "warren/compiler/import.hpp"

namespace warren::map {
namespace {

Vec3d scalesOf(const Entity& entity, const PlacementKeys& keys) {
  constexpr Range<double> kSizes = ImportSettings::kScaleRange;
  std::vector<double> scales = numbersIn(entity.value(keys.scales));
  if (scales.size() < 3) {
    const double scale = numberOf(entity.keys, keys.scale, 0);
    scales.assign(3, scale == 0 ? 1 : scale);
  }
  if (!std::ranges::all_of(scales, [&](double scale) { return kSizes.contains(std::abs(scale)); }))
    throw InputError("its scale must be from {} to {} along each axis", kSizes.least, kSizes.most);
  return {scales[0], scales[1], scales[2]};
}

/// A plane and a texture's axis are both a linear function of a point, and are carried alike.
TextureAxis carried(const TextureAxis& function, const Mat4d& placement) {
  Vec3d direction;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3d column = placement.column(axis);
    direction += column * (function.direction[axis] / dot(column, column));
  }
  return {direction, function.offset - dot(direction, placement.column(3))};
}

}  // namespace

Mat4d placementOf(const Entity& entity, const PlacementKeys& keys,
                  std::vector<Diagnostic>& diagnostics) {
  Vec3d angles = numbersOf(entity, keys.angles, 3, diagnostics).value_or(Vec3d{});
  if (angles == Vec3d{}) angles.y = numbersOf(entity, keys.yaw, 1, diagnostics).value_or(Vec3d{}).x;
  const auto [cosPitch, sinPitch] = cosineAndSine(angles.x);
  const auto [cosYaw, sinYaw] = cosineAndSine(angles.y);
  const auto [cosRoll, sinRoll] = cosineAndSine(angles.z);
  return Mat4d::fromAxes({cosYaw, sinYaw, 0}, {-sinYaw, cosYaw, 0}, {0, 0, 1},
                         originOf(entity, diagnostics)) *
         Mat4d::fromAxes({cosPitch, 0, -sinPitch}, {0, 1, 0}, {sinPitch, 0, cosPitch}) *
         Mat4d::fromAxes({1, 0, 0}, {0, cosRoll, sinRoll}, {0, -sinRoll, cosRoll}) *
         Mat4d::scaling(scalesOf(entity, keys));
}

void transformShapes(Entity& entity, const Mat4d& placement) {
  for (Brush& brush : entity.brushes) {
    for (BrushSide& side : brush.sides) {
      if (!side.hasPlane()) continue;
      const auto [normal, offset] = carried({side.plane.normal, side.plane.offset}, placement);
      side.plane = {normal / length(normal), offset / length(normal)};
      for (TextureAxis& axis : side.mapping) axis = carried(axis, placement);
    }
  }
  for (Patch& patch : entity.patches) {
    for (Corner& point : patch.points) point.position = placement.point(point.position);
    if (!placement.mirrors()) continue;
    // A mirror would turn the patch inside out.
    for (auto column = patch.points.begin(); column != patch.points.end();
         column += ptrdiff_t(patch.rows))
      std::reverse(column, column + ptrdiff_t(patch.rows));
  }
}

}  // namespace warren::map
