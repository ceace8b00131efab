// Which cubes of the volumes' grid a box touches. The compiler fills them by the same rounding.
#pragma once

#include "common/stored_geometry.hpp"

namespace warren {

using Cube = std::array<uint32_t, 3>;

/// A point beyond the grid gets the nearest cube.
inline Cube cubeAt(const format::VolumeGrid& grid, Vec3 point) {
  Cube cube;
  for (int axis = 0; axis < 3; ++axis) {
    const float place = (point[axis] - grid.corner[axis]) * grid.cubesInMetre;
    cube[axis] = uint32_t(std::min(float(grid.size[axis] - 1), std::max(0.0F, place)));
  }
  return cube;
}

inline size_t indexOf(const format::VolumeGrid& grid, Cube cube) {
  return (size_t{cube[2]} * grid.size[1] + cube[1]) * grid.size[0] + cube[0];
}

/// Calls `visit(cube)` for each cube from one corner to the other.
template <class Visitor>
void forEachCube(Cube low, Cube high, Visitor visit) {
  for (uint32_t z = low[2]; z <= high[2]; ++z)
    for (uint32_t y = low[1]; y <= high[1]; ++y)
      for (uint32_t x = low[0]; x <= high[0]; ++x) visit(Cube{x, y, z});
}

}  // namespace warren
