// Finding the cells that each drawn triangle can be seen in.
#pragma once

#include "compiler/stages/cells/cells.hpp"

namespace warren {

struct Placement {
  uint32_t triangle;
  uint32_t cell;  // kNone for a triangle that is listed from everywhere
  bool isBack;    // only its back borders on the cell, where it casts a shadow
  Bounds bounds;  // of the part in that cell, in frame coordinates
};

/// In the order of the triangles. One that is buried in solid, or has no area, gets none.
std::vector<Placement> placeTriangles(const Geometry& geometry, const Structure& structure,
                                      const Cells& cells, Progress& progress);

}  // namespace warren
