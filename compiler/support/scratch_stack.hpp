#pragma once

#include <span>
#include <vector>

#include "formats/records.hpp"

namespace warren {

/// Memory for a recursion. Items may move when more are pushed, so they are known by their places.
template <class Item>
class ScratchStack {
 public:
  /// Returns the place of the first new item. None of them has a value yet.
  uint32_t push(uint32_t count) {
    size_ += count;
    if (size_ > items_.size()) items_.resize(2 * size_t{size_});
    return size_ - count;
  }
  uint32_t size() const { return size_; }
  void popTo(uint32_t size) { size_ = size; }

  Item& operator[](uint32_t place) { return items_[place]; }
  std::span<const Item> operator[](format::Slice run) const {
    return {items_.data() + run.first, run.count};
  }

 private:
  std::vector<Item> items_;
  uint32_t size_ = 0;
};

}  // namespace warren
