#pragma once

#include <iterator>
#include <utility>

namespace warren {

/// Returns the items of some vectors in one. Each vector is freed once it is copied.
template <class Vectors>
auto joined(Vectors vectors) {
  using Vector = typename Vectors::value_type;
  if (vectors.size() == 1) return std::move(vectors.front());
  size_t count = 0;
  for (const Vector& part : vectors) count += part.size();
  Vector all;
  all.reserve(count);
  for (Vector& part : vectors) {
    all.insert(all.end(), std::make_move_iterator(part.begin()),
               std::make_move_iterator(part.end()));
    part = Vector();
  }
  return all;
}

}  // namespace warren
