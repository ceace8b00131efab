// The true shapes of cells, recovered from a level's tree. Cells of void have none.
#pragma once

#include <functional>
#include <vector>

#include "compiler/support/polygon.hpp"
#include "warren/level.hpp"

namespace warren {

inline Polygon toPolygon(std::span<const Vec3> corners) {
  Polygon polygon;
  for (Vec3 corner : corners) polygon.push_back(Vec3d(corner));
  return polygon;
}

/// Whether a cell is playable space with a shape, and not kNone or the void.
bool hasShape(const Level& level, uint32_t cell);

/// Cuts a polygon into convex pieces, and passes on those that lie in a cell.
void cutByCells(const Level& level, Polygon polygon,
                const std::function<void(uint32_t cell, const Polygon& piece)>& take);

/// For each cell, the faces that enclose it, turned outward.
std::vector<std::vector<Polygon>> findCellSurfaces(const Level& level);

}  // namespace warren
