// A priority queue that never allocates.
#pragma once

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

  explicit NearestFirst(size_t capacity) : heap_(capacity) {}

  bool empty() const { return size_ == 0; }
  void clear() { size_ = 0; }

  void push(Entry entry) {
    siftUp(size_++, uint64_t{std::bit_cast<uint32_t>(entry.distance)} << 32 | entry.item);
  }

  /// The hole sinks all the way, which takes no branch that is hard to predict (Floyd, 1964).
  Entry pop() {
    const uint64_t top = heap_[0];
    const uint64_t last = heap_[--size_];
    size_t hole = 0;
    for (size_t child = 1; child < size_; child = 2 * hole + 1) {
      child += size_t(child + 1 < size_ && heap_[child + 1] < heap_[child]);
      heap_[hole] = heap_[child];
      hole = child;
    }
    siftUp(hole, last);
    return {std::bit_cast<float>(uint32_t(top >> 32)), uint32_t(top)};
  }

 private:
  void siftUp(size_t hole, uint64_t key) {
    for (; hole > 0 && key < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2)
      heap_[hole] = heap_[(hole - 1) / 2];
    heap_[hole] = key;
  }

  // Such floats sort as their bits do, so an entry is one integer.
  std::vector<uint64_t> heap_;
  size_t size_ = 0;
};

}  // namespace warren
