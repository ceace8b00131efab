#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace warren {

/// Items grouped by a small key, in one array.
template <class Item>
class Buckets {
 public:
  /// `list(add)` calls `add(key, item)` for each item. It runs twice: to count, and then to fill.
  template <class List>
  Buckets(size_t keys, List list) : firsts_(keys + 1) {
    list([&](uint32_t key, const Item& /*item*/) { ++firsts_[key]; });
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    items_.resize(firsts_.back());
    list([&](uint32_t key, const Item& item) { items_[--firsts_[key]] = item; });
  }

  /// Returns the items of a key. The last one added comes first.
  std::span<Item> operator[](uint32_t key) { return {items_.data() + firsts_[key], sizeOf(key)}; }
  std::span<const Item> operator[](uint32_t key) const {
    return {items_.data() + firsts_[key], sizeOf(key)};
  }

 private:
  size_t sizeOf(uint32_t key) const { return firsts_[key + 1] - firsts_[key]; }

  std::vector<uint32_t> firsts_;
  std::vector<Item> items_;
};

}  // namespace warren
