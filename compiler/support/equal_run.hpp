#pragma once

#include <algorithm>
#include <span>

namespace warren {

/// The items of a sorted range that have a key. Clang before 16 cannot compile the subrange that
/// GCC's std::ranges::equal_range returns.
template <class Range, class Key, class Projection>
auto equalRun(const Range& sorted, const Key& key, Projection keyOf) {
  return std::span(std::ranges::lower_bound(sorted, key, {}, keyOf),
                   std::ranges::upper_bound(sorted, key, {}, keyOf));
}

}  // namespace warren
