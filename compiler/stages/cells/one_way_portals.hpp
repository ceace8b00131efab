// The portals by which sight leaves a cell through the backs of one-sided faces.
#pragma once

#include "compiler/stages/cells/cell_graph.hpp"
#include "compiler/stages/portals/leaf_graph.hpp"

namespace warren {

/// The part of a face, within `bounds`, through whose back one cell sees into another.
struct FaceBetweenCells {
  uint32_t from, to;
  uint32_t face;
  Bounds bounds;
  float area;
  bool isHairline;  ///< All its pieces are narrower than a sliver.
};

/// `leafCells` gives each leaf's cell, or kNone.
std::vector<FaceBetweenCells> findFacesBetweenCells(const LeafGraph& graph,
                                                    std::span<const uint32_t> leafCells);

/// Makes a few portals for each pair of cells, however many faces lie between them. Every line that
/// passes through the back of such a face also passes through one of the pair's portals.
std::vector<CellGraph::Portal> makeOneWayPortals(const Faces& faces,
                                                 std::vector<FaceBetweenCells> between,
                                                 const Tolerances& tolerances);

}  // namespace warren
