// Searches in sorted ranges.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>

namespace warren {

/// Returns the items of a sorted range that have a key. Clang before 16 cannot compile the subrange
/// that GCC's std::ranges::equal_range returns.
template <class Range, class Key, class Projection>
auto equalRun(const Range& sorted, const Key& key, Projection keyOf) {
  return std::span(std::ranges::lower_bound(sorted, key, {}, keyOf),
                   std::ranges::upper_bound(sorted, key, {}, keyOf));
}

/// Whether a sorted range has one of the `count` keys from `first` on.
template <class Range, class Projection = std::identity>
bool hasKeyAmong(const Range& sorted, uint32_t first, uint32_t count, Projection keyOf = {}) {
  const auto next = std::ranges::lower_bound(sorted, first, {}, keyOf);
  return next != sorted.end() && std::invoke(keyOf, *next) < first + count;
}

}  // namespace warren
