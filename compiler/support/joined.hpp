#pragma once

#include <algorithm>
#include <iterator>

namespace warren {

/// Some vectors as one. Each is freed once it is copied, so that the items are not held twice.
template <class Vectors>
auto joined(Vectors vectors) {
  size_t count = 0;
  for (const auto& part : vectors) count += part.size();
  typename Vectors::value_type all;
  all.reserve(count);
  for (auto& part : vectors) {
    std::ranges::move(part, std::back_inserter(all));
    part = decltype(all)();
  }
  return all;
}

}  // namespace warren
