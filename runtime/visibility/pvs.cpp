#include "runtime/visibility/pvs.hpp"

#include "runtime/shared/bits.hpp"
#include "runtime/shared/tree_walk.hpp"
#include "warren/visibility.hpp"

namespace warren {

void unpackPvs(const LevelData& level, uint32_t cell, std::span<uint32_t> clusterBits) {
  const bool everything = seesEverything(level, cell);
  std::ranges::fill(clusterBits, everything ? ~0U : 0U);
  if (everything) return;
  const size_t maskWords = format::pvsMaskWords(level);
  size_t next = level.cells[cell].firstPvsWord;
  forEachBit(level.pvsMasks.subspan(cell * maskWords, maskWords), [&](uint32_t word) {
    if (word < clusterBits.size()) clusterBits[word] = level.pvsWords[next++];
  });
}

bool canSee(const Level& level, uint32_t fromCell, uint32_t toCell) {
  return isInPvs(dataOf(level), fromCell, toCell);
}

bool canSeeBox(const Level& level, uint32_t fromCell, const Bounds& box) {
  const LevelData& data = dataOf(level);
  return seesEverything(data, fromCell) ||
         mayBeVisible(data, box, [&](uint32_t cell) { return isInPvs(data, fromCell, cell); });
}

}  // namespace warren
