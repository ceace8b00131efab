#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "warren/geometry/vector.hpp"

namespace warren {

/// Calls `visit(a, b)` with the indices of each two boxes that overlap or lie within `margin` of
/// each other, once. This is sweep and prune: with the boxes sorted along X, each is tried only
/// against those that start before it ends.
template <class Visitor>
void forEachOverlappingPair(std::span<const Boundsd> boxes, double margin, const Visitor& visit) {
  std::vector<uint32_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](uint32_t box) { return boxes[box].min.x; });
  for (auto first = order.begin(); first != order.end(); ++first) {
    const Boundsd reach = boxes[*first].grown(margin);
    for (auto next = first + 1; next != order.end() && boxes[*next].min.x <= reach.max.x; ++next)
      if (reach.overlaps(boxes[*next])) visit(*first, *next);
  }
}

}  // namespace warren
