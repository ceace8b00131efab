// The cells and portals, laid out for sight to flow through them.
#pragma once

#include "compiler/stages/cells/cell_graph.hpp"
#include "compiler/stages/cells/silhouette.hpp"

namespace warren {

/// The lines of one octant cross each portal in one direction, mostly, so they meet the cells in
/// one order, mostly. Taking them in that order, each is looked through about once.
struct OctantGraph {
  /// As it is crossed one way.
  struct Portal {
    Silhouette silhouette;
    uint32_t rank;  // of the cell beyond
    float offset;   // of its plane, which faces that cell
    Float4 normal;
  };

  Octant octant;
  std::vector<uint32_t> cells;         // by rank
  std::vector<uint32_t> ranks;         // by cell
  std::vector<uint32_t> firstPortals;  // by rank, and one more
  std::vector<Portal> portals;

  std::span<const Portal> portalsOutOf(uint32_t rank) const {
    return std::span(portals).subspan(firstPortals[rank],
                                      firstPortals[rank + 1] - firstPortals[rank]);
  }
};

using OctantGraphs = std::array<OctantGraph, 8>;

OctantGraphs makeOctantGraphs(const CellGraph& cells);

}  // namespace warren
