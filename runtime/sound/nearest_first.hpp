// A priority queue that never allocates. Most of its entries are never taken, so it is a wide heap,
// in which few have to rise.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <vector>

namespace warren {

/// An item with a size that is not negative. Such floats sort as their bits do, so the two compare
/// as one integer.
inline uint64_t rankOf(float size, uint32_t item) {
  return uint64_t{std::bit_cast<uint32_t>(size)} << 32 | item;
}
inline uint32_t itemOf(uint64_t rank) { return uint32_t(rank); }

class NearestFirst {
 public:
  struct Entry {
    float distance;  // not negative
    uint32_t item;
  };

  explicit NearestFirst(size_t capacity) : heap_(capacity + kWidth) {}

  bool empty() const { return size_ == 0; }
  void clear() { size_ = inOrder_ = 0; }

  /// Pushes an entry if it is wanted. It is written either way, to spare a branch that cannot be
  /// predicted.
  void pushIf(bool isWanted, Entry entry) {
    assert(size_ < heap_.size());
    heap_[size_] = rankOf(entry.distance, entry.item);
    size_ += uint32_t(isWanted);
  }

  /// Takes the nearest entry. Its hole sinks all the way to a leaf before the last entry fills it,
  /// which takes no branch that is hard to predict (Floyd, 1964).
  Entry pop() {
    assert(!empty());
    for (; inOrder_ < size_; ++inOrder_) siftUp(inOrder_, heap_[inOrder_]);
    const uint64_t top = heap_[0];
    inOrder_ = --size_;
    const uint64_t last = heap_[size_];
    // With this padding, every node has its full count of children.
    std::fill_n(&heap_[size_], kWidth, UINT64_MAX);
    uint32_t hole = 0;
    for (uint32_t first = 1; first < size_; first = kWidth * hole + 1) {
      uint32_t least = first;
      uint64_t key = heap_[first];
      for (uint32_t child = first + 1; child < first + kWidth; ++child) {
        least = heap_[child] < key ? child : least;
        key = std::min(key, heap_[child]);
      }
      heap_[hole] = key;
      hole = least;
    }
    siftUp(hole, last);
    return {std::bit_cast<float>(uint32_t(top >> 32)), itemOf(top)};
  }

 private:
  static constexpr uint32_t kWidth = 8;

  void siftUp(uint32_t hole, uint64_t key) {
    for (; hole > 0 && key < heap_[(hole - 1) / kWidth]; hole = (hole - 1) / kWidth)
      heap_[hole] = heap_[(hole - 1) / kWidth];
    heap_[hole] = key;
  }

  std::vector<uint64_t> heap_;
  uint32_t size_ = 0;
  uint32_t inOrder_ = 0;  // the entries from this one on have yet to rise
};

}  // namespace warren
