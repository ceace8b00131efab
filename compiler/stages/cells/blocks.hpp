#pragma once

#include "compiler/stages/cells/rooms.hpp"
#include "compiler/stages/portals/leaf_graph.hpp"

namespace warren {

/// Divides the tree into blocks: about `most` subtrees that hold wanted leaves, with every door
/// between two of them. Each leaf that is wanted lies in one.
std::vector<Subtree> findBlocks(const Tree& tree, const LeafGraph& graph,
                                const std::vector<bool>& isWanted, uint32_t most);

/// Divides blocks further, until each holds about one room. That asks nothing of the rest of the
/// level, so a room gets a block however many there are.
std::vector<Subtree> divideIntoRooms(std::span<const Subtree> blocks, const Tree& tree,
                                     const LeafGraph& graph, const std::vector<bool>& isWanted,
                                     const RoomJudge& judge);

/// Returns, for each leaf, the first leaf of its block.
std::vector<uint32_t> blocksOfLeaves(std::span<const Subtree> blocks, const LeafGraph& graph);

}  // namespace warren
