// Grouping leaves into cells, and the portals between them. All in frame coordinates.
#pragma once

#include "compiler/stages/regions/air.hpp"

namespace warren {

/// The tree with every subtree of one label collapsed. Children are coded as in the file.
struct CellTree {
  struct Node {
    Planed plane;
    uint32_t sharedPlane;
    std::array<uint32_t, 2> children;
  };

  std::vector<Node> nodes;
  uint32_t root = format::TreeNode::kSolid;
};

struct Cells {
  struct Cell {
    Boundsd bounds;
    double volume = 0;
    Vec3d middle;  // of its largest leaf, and so inside it
    bool seesEverything = false;
  };

  struct Portal {
    Planed plane;
    Polygon polygon;
    uint32_t front, back;
    uint32_t door;
  };

  std::vector<Cell> cells;
  std::vector<Portal> portals;  // doors first
  CellTree tree;

  uint32_t size() const { return uint32_t(cells.size()); }
};

/// Makes about as many cells as the settings ask for, or else as many as suit the level.
Cells makeCells(const Space& space, const LeafGraph& graph, const Air& air,
                const std::vector<bool>& beyondHoles, const CompileSettings& settings);

}  // namespace warren
