// A priority queue that never allocates. Most of its entries are never taken, so it is a wide heap,
// in which few have to rise.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace warren {

class NearestFirst {
 public:
  struct Entry {
    float distance;  // not negative
    uint32_t item;
  };

  explicit NearestFirst(size_t capacity) : heap_(capacity + kWidth) {}

  bool empty() const { return size_ == 0; }
  void clear() { size_ = inOrder_ = 0; }

  /// It is written either way, since no branch on that could be predicted.
  void pushIf(bool isWanted, Entry entry) {
    heap_[size_] = uint64_t{std::bit_cast<uint32_t>(entry.distance)} << 32 | entry.item;
    size_ += uint32_t(isWanted);
  }

  /// The hole sinks all the way, which takes no branch that is hard to predict (Floyd, 1964).
  Entry pop() {
    for (; inOrder_ < size_; ++inOrder_) siftUp(inOrder_, heap_[inOrder_]);
    const uint64_t top = heap_[0];
    const uint64_t last = heap_[inOrder_ = --size_];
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
    return {std::bit_cast<float>(uint32_t(top >> 32)), uint32_t(top)};
  }

 private:
  static constexpr uint32_t kWidth = 8;

  void siftUp(uint32_t hole, uint64_t key) {
    for (; hole > 0 && key < heap_[(hole - 1) / kWidth]; hole = (hole - 1) / kWidth)
      heap_[hole] = heap_[(hole - 1) / kWidth];
    heap_[hole] = key;
  }

  // Such floats sort as their bits do, so an entry is one integer.
  std::vector<uint64_t> heap_;
  uint32_t size_ = 0;
  uint32_t inOrder_ = 0;  // the entries from this one on have yet to rise
};

}  // namespace warren
