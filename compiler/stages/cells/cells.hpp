// Joining the leaves into cells.
#pragma once

#include "compiler/stages/air/air.hpp"
#include "compiler/stages/cells/cell_graph.hpp"
#include "compiler/stages/cells/cell_tree.hpp"

namespace warren {

struct Cells {
  CellGraph graph;  ///< The portals of doors come first.
  CellTree tree;
};

/// Makes about as many cells as the settings ask for, or else those that are worth having. Nothing
/// after it needs the leaves, so it uses `bsp` up.
Cells makeCells(const Geometry& geometry, const Structure& structure, Bsp bsp, const Air& air,
                double nookSize, const CompileSettings& settings, ProgressShare progress = {});

}  // namespace warren
