#include "compiler/stages/cells/cell_tree.hpp"

namespace warren {
namespace {

using format::TreeNode;

struct Collapsing {
  /// Nothing for slivers, which join whatever lies beside them.
  std::optional<uint32_t> childFor(Subtree part) {
    if (part.isLeaf()) {
      const Fill fill = air.fills[part.firstLeaf];
      if (fill == Fill::Sliver) return {};
      if (fill == Fill::Solid) return TreeNode::kSolid;
      return TreeNode::kLeaf | (fill == Fill::Seen ? TreeNode::kSightOnly : 0) |
             leafCells[part.firstLeaf];
    }
    const auto front = childFor(tree.front(part));
    const auto back = childFor(tree.back(part));
    if (!front || !back || front == back) return front ? front : back;
    result.nodes.push_back({tree.nodes[part.node].plane, {*front, *back}});
    return uint32_t(result.nodes.size() - 1);
  }

  const Tree& tree;
  const Air& air;
  std::span<const uint32_t> leafCells;
  CellTree result;
};

}  // namespace

CellTree collapseTree(Tree tree, const Air& air, std::span<const uint32_t> leafCells) {
  Collapsing collapsing{tree, air, leafCells, {}};
  collapsing.result.root = collapsing.childFor(tree.root()).value_or(TreeNode::kSolid);
  collapsing.result.planes = std::move(tree.planes);
  return std::move(collapsing.result);
}

}  // namespace warren
