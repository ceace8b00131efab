#pragma once

#include "compiler/stages/space/leaf_graph.hpp"

namespace warren {

/// Cuts the tree into about `pieces` subtrees that hold wanted leaves, and below every door. For
/// each leaf, gives the first leaf of its subtree.
std::vector<uint32_t> cutTree(const Tree& tree, const LeafGraph& graph,
                              const std::vector<bool>& isWanted, uint32_t pieces);

}  // namespace warren
