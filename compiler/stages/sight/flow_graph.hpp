// The cells and portals, laid out for sight to flow through them.
#pragma once

#include "compiler/stages/cells/cells.hpp"
#include "compiler/stages/sight/silhouette.hpp"

namespace warren {

/// The lines of one octant cross each portal in one direction, mostly, so they meet the cells in
/// one order, mostly. Taking them in that order, each is looked through about once.
struct OctantGraph {
  struct Exit {
    Silhouette silhouette;
    uint32_t rank;  // of the cell beyond
    float offset;   // of its plane, which faces that cell
    Lanes normal;
  };

  Octant octant;
  std::vector<uint32_t> cells;       // by rank
  std::vector<uint32_t> ranks;       // by cell
  std::vector<uint32_t> firstExits;  // by rank, and one more
  std::vector<Exit> exits;

  std::span<const Exit> exitsOf(uint32_t rank) const {
    return std::span(exits).subspan(firstExits[rank], firstExits[rank + 1] - firstExits[rank]);
  }
};

OctantGraph makeOctantGraph(const Cells& cells, Octant octant);

}  // namespace warren
