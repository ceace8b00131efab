#pragma once

#include "compiler/stages/portals/leaf_graph.hpp"

namespace warren {

/// Divides the tree into blocks: about `most` subtrees that hold wanted leaves, with every door
/// between two of them. Returns, for each leaf, the first leaf of its block.
std::vector<uint32_t> findBlocks(const Tree& tree, const LeafGraph& graph,
                                 const std::vector<bool>& isWanted, uint32_t most);

}  // namespace warren
