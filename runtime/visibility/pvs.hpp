// The stored potentially visible sets (PVS): for each cell, the cells and clusters that it may see.
#pragma once

#include <vector>

#include "common/bits.hpp"
#include "runtime/level/level_data.hpp"

namespace warren {

/// Whether one cell may see another. It is true if either is kNone.
inline bool isInPvs(const LevelData& level, uint32_t fromCell, uint32_t toCell) {
  const size_t cells = level.cells.size();
  return seesEverything(level, fromCell) || toCell >= cells ||
         hasBit(level.cellMatrix.subspan(fromCell * format::wordsFor(cells)), toCell);
}

/// Calls `visit(cell)` for each cell that `fromCell` may see.
template <class Visitor>
void forEachInPvs(const LevelData& level, uint32_t fromCell, Visitor visit) {
  const size_t cells = level.cells.size();
  if (seesEverything(level, fromCell)) {
    for (uint32_t cell = 0; cell < cells; ++cell) visit(cell);
    return;
  }
  const size_t words = format::wordsFor(cells);
  forEachBit(level.cellMatrix.subspan(fromCell * words, words), [&](uint32_t cell) {
    if (cell < cells) visit(cell);
  });
}

/// The clusters that are in the PVS of any of some cells.
class PotentialClusters {
 public:
  explicit PotentialClusters(const LevelData& level)
      : level_(level), words_(format::wordsFor(format::clusterCount(level)) + 1) {}

  void clear();
  /// Adds the PVS of a cell, which may be kNone.
  void add(uint32_t cell);
  void addAll() { hasAll_ = true; }

  /// The clusters of a group that are in the set, as bits. Bits past its last cluster may be set.
  uint32_t of(const format::Group& group) const {
    if (hasAll_) return ~0U;
    const size_t word = group.firstCluster / 32;
    const uint64_t twoWords = uint64_t{words_[word + 1]} << 32 | words_[word];
    return uint32_t(twoWords >> group.firstCluster % 32);
  }

 private:
  const LevelData& level_;
  std::vector<uint32_t> words_;  // a bit for each cluster, and a spare word for of() to read
  bool hasAll_ = false;
};

}  // namespace warren
