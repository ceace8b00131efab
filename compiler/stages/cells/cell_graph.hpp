// Cells and the portals between them, in frame coordinates.
#pragma once

#include <vector>

#include "compiler/support/polygon.hpp"
#include "warren/surface.hpp"

namespace warren {

struct CellGraph {
  struct Cell {
    Boundsd bounds;
    double volume = 0;
    double faceArea = 0, backArea = 0;  // of the faces that front it, and that back onto it
    Vec3d middle;                       // of its largest leaf, and so inside it
    bool seesEverything = false;
  };

  struct Portal {
    Planed plane;
    Polygon corners;
    uint32_t front, back;
    uint32_t door;
  };

  std::vector<Cell> cells;
  std::vector<Portal> portals;

  uint32_t size() const { return uint32_t(cells.size()); }
};

}  // namespace warren
