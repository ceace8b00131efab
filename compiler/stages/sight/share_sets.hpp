// Bounding the size of the stored sets.
#pragma once

#include "compiler/stages/cells/cells.hpp"

namespace warren {

/// A bit for each chunk. It is empty for a cell that lists everything.
using ChunkSet = std::vector<uint32_t>;

/// Joins the sets of neighbours that see nearly the same, until those that remain have at most
/// `mostWords` words that are not zero, or no neighbours are left. Returns the index of the set
/// that each cell is to use, which is no greater than its own.
std::vector<uint32_t> shareSets(std::vector<ChunkSet>& sets, const Cells& cells, size_t mostWords);

}  // namespace warren
