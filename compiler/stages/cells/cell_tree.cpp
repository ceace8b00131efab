#include "compiler/stages/cells/cell_tree.hpp"

namespace warren {
namespace {

using format::TreeNode;

struct TreeCollapser {
  /// Adds the nodes that a subtree still needs, and returns the child that stands for it. Returns
  /// nothing if it is all slivers, which join whatever lies beside them.
  std::optional<uint32_t> childFor(Subtree part) {
    if (part.isLeaf()) {
      const Fill fill = air.fills[part.firstLeaf];
      const bool isThin = air.regions[air.regions.indexOf(part.firstLeaf)].thickness < sliver;
      if (fill == Fill::Sliver || (fill == Fill::Seen && isThin)) return {};
      if (fill == Fill::Solid) return TreeNode::kSolid;
      const uint32_t sightOnly = fill == Fill::Seen ? TreeNode::kSightOnly : 0;
      return TreeNode::kLeaf | sightOnly | leafCells[part.firstLeaf];
    }
    const auto front = childFor(tree.front(part));
    const auto back = childFor(tree.back(part));
    if (!front) return back;
    if (!back || front == back) return front;
    result.nodes.push_back({tree.nodes[part.node].plane, {*front, *back}});
    return uint32_t(result.nodes.size() - 1);
  }

  const Tree& tree;
  const Air& air;
  std::span<const uint32_t> leafCells;
  double sliver;
  CellTree result;
};

}  // namespace

CellTree collapseTree(Tree tree, const Air& air, std::span<const uint32_t> leafCells,
                      const Tolerances& tolerances) {
  TreeCollapser collapser{tree, air, leafCells, tolerances.sliver, {}};
  collapser.result.root = collapser.childFor(tree.root()).value_or(TreeNode::kSolid);
  collapser.result.planes = std::move(tree.planes);
  return std::move(collapser.result);
}

}  // namespace warren
