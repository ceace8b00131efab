#pragma once

#include <algorithm>
#include <iterator>

namespace warren {

/// Returns the items of some vectors in one. Each vector is freed once it is copied.
template <class Vectors>
auto joined(Vectors vectors) {
  using Vector = typename Vectors::value_type;
  size_t count = 0;
  for (const Vector& part : vectors) count += part.size();
  Vector all;
  all.reserve(count);
  for (Vector& part : vectors) {
    std::ranges::move(part, std::back_inserter(all));
    part = Vector();
  }
  return all;
}

}  // namespace warren
