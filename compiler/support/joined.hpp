#pragma once

#include <algorithm>
#include <iterator>

namespace warren {

/// Appends the items of some vectors. Each is freed once it is copied.
template <class Vectors, class Container>
void drain(Vectors vectors, Container& all) {
  for (auto& part : vectors) {
    std::ranges::move(part, std::back_inserter(all));
    part = typename Vectors::value_type();
  }
}

/// Returns the items of some vectors in one.
template <class Vectors>
auto joined(Vectors vectors) {
  size_t count = 0;
  for (const auto& part : vectors) count += part.size();
  typename Vectors::value_type all;
  all.reserve(count);
  drain(std::move(vectors), all);
  return all;
}

}  // namespace warren
