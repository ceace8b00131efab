#pragma once

#include "compiler/stages/air/air.hpp"

namespace warren {

/// The tree with every subtree of one cell, or of solid, collapsed into a leaf.
struct CellTree {
  struct Node {
    uint32_t plane;
    std::array<uint32_t, 2> children;  ///< These are coded as in a format::TreeNode.
  };

  std::vector<Planed> planes;
  std::vector<Node> nodes;
  uint32_t root = format::TreeNode::kSolid;
};

/// `leafCells` holds each leaf's cell, or kNone.
CellTree collapseTree(Tree tree, const Air& air, std::span<const uint32_t> leafCells,
                      const Tolerances& tolerances);

}  // namespace warren
