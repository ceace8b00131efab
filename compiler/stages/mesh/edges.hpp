#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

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

/// A triangle that has an edge, by its place among those that were given.
struct EdgeUse {
  MeshEdge edge;
  uint32_t triangle;
  bool rises;
};

/// Returns the uses of all edges, with those of one edge side by side. A triangle that repeats a
/// vertex has none.
std::vector<EdgeUse> edgeUsesOf(std::span<const format::Corners> triangles);

/// Returns, for each of `count` triangles, whether it faces the other way than most of its sheet.
std::vector<bool> findFlipped(std::span<const EdgeUse> uses, size_t count);

inline bool repeatsVertex(const format::Corners& triangle) {
  const auto [a, b, c] = triangle;
  return a == b || b == c || c == a;
}

}  // namespace warren
