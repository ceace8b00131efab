// Helpers for hot loops whose tests the processor cannot predict. A branch that it guesses wrongly
// costs more than the needless work that these do in its place.
#pragma once

#include <cstdint>

namespace warren {

/// Returns `a && b`, without the branch that would skip `b`.
constexpr bool bothHold(bool a, bool b) { return (int(a) & int(b)) != 0; }

/// Filters items into an array. Each item is written, but only one that is wanted is counted, so
/// the array needs room for the first unwanted one too.
template <class Item>
class BranchlessList {
 public:
  explicit BranchlessList(Item* items) : items_(items) {}

  void addIf(bool isWanted, Item item) {
    items_[size_] = item;
    size_ += uint32_t(isWanted);
  }

  uint32_t size() const { return size_; }

 private:
  Item* items_;
  uint32_t size_ = 0;
};

}  // namespace warren
