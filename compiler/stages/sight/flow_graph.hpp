// The cells and portals, laid out for sight to flow through them.
#pragma once

#include "compiler/stages/cells/cells.hpp"

namespace warren {

/// The lines of one octant cross each portal in one direction, mostly, so they meet the cells in
/// one order, mostly. Taking them in that order, each is looked through about once.
struct OctantGraph {
  struct Exit {
    Bounds bounds;
    uint32_t rank;     // of the cell beyond
    uint32_t slanted;  // the portal's index, or kNone if its bounds say all there is to say
  };

  std::vector<uint32_t> cells;       // by rank
  std::vector<uint32_t> ranks;       // by cell
  std::vector<uint32_t> firstExits;  // by rank, and one more
  std::vector<Exit> exits;

  std::span<const Exit> exitsOf(uint32_t rank) const {
    return std::span(exits).subspan(firstExits[rank], firstExits[rank + 1] - firstExits[rank]);
  }
};

/// A set bit of `octant` means that lines fall along that axis.
OctantGraph makeOctantGraph(const Cells& cells, int octant, const Tolerances& tolerances);

}  // namespace warren
