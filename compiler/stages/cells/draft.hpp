// A first division of the air into cells, finer than it needs.
#pragma once

#include "compiler/stages/air/air.hpp"
#include "compiler/stages/cells/cell_graph.hpp"

namespace warren {

struct Draft {
  CellGraph graph;                  ///< Its portals are hulls, and have not been grown.
  std::vector<uint32_t> leafCells;  ///< A leaf that is not open has kNone.
  /// These pairs of void cells lie near each other, and may be merged although no portal joins
  /// them.
  std::vector<std::array<uint32_t, 2>> voidNeighbours;
};

struct DraftSize {
  uint32_t cells;
  bool growsWithRooms;  ///< A level with more rooms than that gets more cells.
};

/// Makes up to about that many cells, and more where doors need them. It takes the portals that are
/// mere cracks out of `bsp`.
Draft draftCells(const Geometry& geometry, Bsp& bsp, const Air& air, double nookSize,
                 DraftSize size, ProgressShare progress);

}  // namespace warren
