#include "runtime/parts/broad_phase.hpp"

namespace warren {

BroadPhase::BroadPhase(const Bounds& space, uint32_t capacity)
    : corner_(inLanes(space).low),
      scale_(float(kSlabs) / max(inLanes(space).high - corner_, 1)),
      words_((size_t{capacity} + 64 * kWordsInBatch - 1) / (64 * kWordsInBatch) * kWordsInBatch),
      rows_(kSides * kSlabs * words_),
      slabs_(capacity, kAbsent),
      boxes_(capacity) {}

void BroadPhase::put(uint32_t index, const Bounds& box) {
  if (slabs_[index][0] == kSlabs) ++count_;
  boxes_[index] = inLanes(box);
  moveTo(index, slabsOf(boxes_[index]));
}

void BroadPhase::remove(uint32_t index) {
  if (slabs_[index][0] == kSlabs) return;
  --count_;
  moveTo(index, kAbsent);
}

void BroadPhase::moveTo(uint32_t index, const Slabs& slabs) {
  const uint64_t bit = uint64_t{1} << index % 64;
  const Slabs before = slabs_[index];
  slabs_[index] = slabs;
  for (size_t side = 0; side < kSides; ++side) {
    if (before[side] == slabs[side]) continue;
    const auto [first, end] = std::minmax(before[side], slabs[side]);
    for (size_t slab = first; slab < end; ++slab) rows_[rowStart(side, slab) + index / 64] ^= bit;
  }
}

}  // namespace warren
