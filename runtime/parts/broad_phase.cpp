#include "runtime/parts/broad_phase.hpp"

namespace warren {

BroadPhase::BroadPhase(const Bounds& space, uint32_t capacity)
    : corner_(space.min),
      words_((size_t{capacity} + 63) / 64),
      rows_(kSides * kSlabs * words_),
      slabs_(capacity, kAbsent),
      boxes_(capacity) {
  for (int axis = 0; axis < 3; ++axis) scale_[axis] = kSlabs / std::max(1.0F, space.size()[axis]);
}

void BroadPhase::put(uint32_t index, const Bounds& box) {
  if (slabs_[index][0] == kSlabs) ++count_;
  boxes_[index] = box;
  moveTo(index, slabsOf(box));
}

void BroadPhase::remove(uint32_t index) {
  if (slabs_[index][0] == kSlabs) return;
  --count_;
  moveTo(index, kAbsent);
}

void BroadPhase::moveTo(uint32_t index, Slabs slabs) {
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
