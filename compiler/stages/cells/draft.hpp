// A first division of the air into cells, finer than it needs.
#pragma once

#include "compiler/stages/cells/cell_graph.hpp"
#include "compiler/stages/sealing/sealing.hpp"

namespace warren {

struct Draft {
  CellGraph graph;                  ///< Its portals are hulls, and have not been grown.
  std::vector<uint32_t> leafCells;  ///< A leaf that is not open has kNone.
};

/// Makes up to about `size` cells, and more where doors need them.
Draft draftCells(const Geometry& geometry, const Bsp& bsp, const Sealing& sealing, uint32_t size);

}  // namespace warren
