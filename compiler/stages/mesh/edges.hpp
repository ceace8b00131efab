#pragma once

#include <algorithm>
#include <utility>

#include "formats/records.hpp"

namespace warren {

/// An edge is known by its two vertices, the lesser first, whichever way a triangle runs along it.
using MeshEdge = std::pair<uint32_t, uint32_t>;

/// Calls `visit(edge, rises)` for each edge of a triangle. It `rises` if the triangle runs along it
/// from the lesser vertex to the greater.
template <class Visitor>
void forEachEdge(const format::Corners& triangle, const Visitor& visit) {
  for (size_t i = 0; i < 3; ++i) {
    const uint32_t from = triangle[i];
    const uint32_t to = triangle[(i + 1) % 3];
    visit(MeshEdge(std::minmax(from, to)), from < to);
  }
}

inline bool repeatsVertex(const format::Corners& triangle) {
  const auto [a, b, c] = triangle;
  return a == b || b == c || c == a;
}

}  // namespace warren
