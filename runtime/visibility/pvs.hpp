#pragma once

#include "runtime/shared/bits.hpp"
#include "runtime/shared/level_data.hpp"

namespace warren {

/// Sets a bit for each cluster in a cell's PVS, and clears the rest. Bits past the last cluster may
/// be set. `cell` may be kNone.
void unpackPvs(const LevelData& level, uint32_t cell, std::span<uint32_t> clusterBits);

/// As canSee().
inline bool isInPvs(const LevelData& level, uint32_t fromCell, uint32_t toCell) {
  const size_t cells = level.cells.size();
  return seesEverything(level, fromCell) || toCell >= cells ||
         hasBit(level.cellMatrix.subspan(fromCell * format::wordsFor(cells)), toCell);
}

}  // namespace warren
