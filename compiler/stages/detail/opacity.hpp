// Telling a solid leaf from one of glass or of bars.
#pragma once

#include <array>
#include <span>

#include "warren/geometry/vector.hpp"

namespace warren {

/// Whether, seen along `normal`, the `opaque` triangles cover the convex outline of the `whole`.
/// They may leave a rim and one seam across it, each `clearance` metres wide.
bool coversOutline(std::span<const std::array<Vec3d, 3>> opaque,
                   std::span<const std::array<Vec3d, 3>> whole, Vec3d normal, double clearance);

}  // namespace warren
