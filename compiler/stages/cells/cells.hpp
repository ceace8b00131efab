// Joining the leaves into cells.
#pragma once

#include "compiler/stages/cells/cell_graph.hpp"
#include "compiler/stages/cells/cell_tree.hpp"
#include "compiler/stages/sealing/sealing.hpp"

namespace warren {

struct Cells {
  CellGraph graph;  ///< The portals of doors come first.
  CellTree tree;
};

/// Makes about as many cells as the settings ask for, or else those that are worth having. Nothing
/// after it needs the leaves, so it uses `bsp` up.
Cells makeCells(const Geometry& geometry, Bsp bsp, const Sealing& sealing,
                const CompileSettings& settings);

}  // namespace warren
