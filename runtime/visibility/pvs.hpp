// The stored potentially visible sets (PVS): for each cell, the cells and clusters that it may see.
#pragma once

#include <vector>

#include "common/bits.hpp"
#include "common/sparse_bits.hpp"
#include "runtime/level/level_data.hpp"

namespace warren {

/// The cell must not see everything.
inline SparseBits cellsInPvs(const LevelData& level, uint32_t cell) {
  return {format::slice(level.pvsBlocks, level.pvsRows[cell].cells), level.pvsCellWords};
}

/// Whether one cell may see another. It is true if either is kNone.
inline bool isInPvs(const LevelData& level, uint32_t fromCell, uint32_t toCell) {
  return seesEverything(level, fromCell) || toCell >= level.cells.size() ||
         cellsInPvs(level, fromCell).has(toCell);
}

/// Calls `visit(cell)` for each cell that `fromCell` may see.
template <class Visitor>
void forEachInPvs(const LevelData& level, uint32_t fromCell, Visitor visit) {
  const size_t cells = level.cells.size();
  if (seesEverything(level, fromCell)) {
    for (uint32_t cell = 0; cell < cells; ++cell) visit(cell);
    return;
  }
  cellsInPvs(level, fromCell).forEachBit([&](uint32_t cell) {
    if (cell < cells) visit(cell);
  });
}

/// The cells, or else the clusters, that are in the PVS of any of some cells.
class PvsUnion {
 public:
  static PvsUnion ofCells(const LevelData& level) {
    return {level, &format::PvsRow::cells, level.pvsCellWords, level.cells.size()};
  }
  static PvsUnion ofClusters(const LevelData& level) {
    return {level, &format::PvsRow::clusters, level.pvsClusterWords, format::clusterCount(level)};
  }

  void clear();
  /// Adds the PVS of a cell, which may be kNone.
  void add(uint32_t cell);
  void addAll() { hasAll_ = true; }

  bool has(uint32_t index) const {
    return (uint32_t(hasAll_) | uint32_t(hasBit(words_, index))) != 0;
  }
  /// The 32 bits from `first` on.
  uint32_t wordFrom(uint32_t first) const {
    if (hasAll_) return ~0U;
    const uint64_t twoWords = uint64_t{words_[first / 32 + 1]} << 32 | words_[first / 32];
    return uint32_t(twoWords >> first % 32);
  }

 private:
  PvsUnion(const LevelData& level, format::Slice format::PvsRow::*set,
           format::View<uint32_t> storedWords, size_t count)
      : level_(level), set_(set), storedWords_(storedWords), words_(format::wordsFor(count) + 1) {}

  const LevelData& level_;
  format::Slice format::PvsRow::*set_;
  format::View<uint32_t> storedWords_;
  std::vector<uint32_t> words_;                // with a spare one for wordFrom() to read
  size_t firstUsed_ = SIZE_MAX, endUsed_ = 0;  // All other words are 0.
  bool hasAll_ = false;
};

}  // namespace warren
