// What the public collision queries share.
#pragma once

#include "runtime/level/level_data.hpp"
#include "warren/collision.hpp"

namespace warren {

/// The bits of the largest coordinate, less its sign. They sort as it does, with NaN last.
inline uint32_t largestBitsOf(Vec3 v) {
  auto twice = [](float value) { return std::bit_cast<uint32_t>(value) << 1; };
  return std::max({twice(v.x), twice(v.y), twice(v.z)}) >> 1;
}

/// A point with a NaN is not in range.
inline bool isInRange(Vec3 v) {
  return largestBitsOf(v) <= std::bit_cast<uint32_t>(kMaxCoordinate);
}

/// Inserts into a sorted buffer, which loses its last item when it is full.
template <class Item, class Before>
void insertSorted(std::span<Item> items, Written& written, const Item& item, Before before) {
  size_t place = written.count;
  if (place == items.size())
    written.truncated = true;
  else
    ++written.count;
  for (; place > 0 && before(item, items[place - 1]); --place)
    if (place < items.size()) items[place] = items[place - 1];
  if (place < items.size()) items[place] = item;
}

}  // namespace warren
