// Finding the cells that each drawn triangle can be seen in.
#pragma once

#include "compiler/stages/cells/cell_tree.hpp"

namespace warren {

struct Placement {
  uint32_t triangle;
  uint32_t cell;  // kNone for a triangle that is listed from everywhere
  Bounds bounds;  // of the part in that cell, in frame coordinates
};

/// In the order of the triangles. One that is buried in solid, or has no area, gets none.
std::vector<Placement> placeTriangles(const Geometry& geometry, const CellTree& tree,
                                      Progress& progress);

}  // namespace warren
