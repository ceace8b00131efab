// The cells and portals, laid out for sight to flow through them.
#pragma once

#include "compiler/stages/cells/cell_graph.hpp"
#include "compiler/stages/cells/silhouette.hpp"

namespace warren {

/// The lines of one octant cross most portals in one direction only, so they mostly meet the cells
/// in one order. A cell's place in that order is its rank. Taken by rank, each cell is looked
/// through about once.
struct OctantGraph {
  /// A portal as it is crossed in one direction. Its plane faces the cell beyond.
  struct Portal {
    Silhouette silhouette;
    uint32_t rank;  ///< The cell beyond has this rank.
    float offset;
    Float4 normal;
  };

  Octant octant;
  std::vector<uint32_t> cells;         ///< This gives the cell of each rank.
  std::vector<uint32_t> ranks;         ///< This gives the rank of each cell.
  std::vector<uint32_t> firstPortals;  ///< The portals of each rank end where the next ones begin.
  std::vector<Portal> portals;
  std::vector<bool> isOpen{};  ///< This says so of the cell of each rank.

  std::span<const Portal> portalsOutOf(uint32_t rank) const {
    return std::span(portals).subspan(firstPortals[rank],
                                      firstPortals[rank + 1] - firstPortals[rank]);
  }
};

using OctantGraphs = std::array<OctantGraph, 8>;

OctantGraphs makeOctantGraphs(const CellGraph& cells);

}  // namespace warren
