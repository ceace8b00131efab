#include "runtime/visibility/pvs.hpp"

#include "common/bits.hpp"
#include "runtime/level/tree_walk.hpp"
#include "warren/visibility.hpp"

namespace warren {

void PotentialClusters::clear() {
  std::ranges::fill(words_, 0U);
  hasAll_ = false;
}

void PotentialClusters::add(uint32_t cell) {
  hasAll_ = hasAll_ || seesEverything(level_, cell);
  if (hasAll_) return;
  // Only the words that are not zero are stored, and the cell's mask says which those are.
  const size_t maskWords = format::pvsMaskWords(level_);
  size_t next = level_.cells[cell].firstPvsWord;
  forEachBit(level_.pvsMasks.subspan(cell * maskWords, maskWords), [&](uint32_t word) {
    if (word < words_.size()) words_[word] |= level_.pvsWords[next++];
  });
}

bool canSee(const Level& level, uint32_t fromCell, uint32_t toCell) {
  return isInPvs(dataOf(level), fromCell, toCell);
}

bool canSeeBox(const Level& level, uint32_t fromCell, const Bounds& box) {
  const LevelData& data = dataOf(level);
  return seesEverything(data, fromCell) || leavesDomain(data, box) ||
         anyCellTouching(data, box, [&](uint32_t cell) { return isInPvs(data, fromCell, cell); });
}

}  // namespace warren
