#include "runtime/visibility/pvs.hpp"

#include "common/bits.hpp"
#include "runtime/level/tree_walk.hpp"
#include "warren/visibility.hpp"

namespace warren {

void PvsUnion::clear() {
  for (size_t index = firstUsed_; index < endUsed_; ++index) words_[index] = 0;
  firstUsed_ = SIZE_MAX;
  endUsed_ = 0;
  hasAll_ = false;
}

void PvsUnion::add(uint32_t cell) {
  hasAll_ = hasAll_ || seesEverything(level_, cell);
  if (hasAll_) return;
  const SparseBits set{format::slice(level_.pvsBlocks, level_.pvsRows[cell].*set_), storedWords_};
  set.forEachWord([&](size_t index, uint32_t word) {
    if (index >= words_.size()) return;
    words_[index] |= word;
    firstUsed_ = std::min(firstUsed_, index);
    endUsed_ = std::max(endUsed_, index + 1);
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
