#pragma once

#include "compiler/stages/bvh/binary_bvh.hpp"
#include "formats/records.hpp"

namespace warren {

/// A small BVH in its stored form, with a leaf for each item. It is empty if they are.
inline std::vector<format::BoxNode> buildBoxTree(std::vector<BvhItem> items) {
  if (items.empty()) return {};
  std::vector<format::BoxNode> nodes;
  for (const auto& [bounds, first, count, right] : buildBinaryBvh(items, BvhUse::WideNodes)) {
    const auto [low, high] = bounds;
    nodes.push_back({{{low.x, low.y, low.z}, {high.x, high.y, high.z}},
                     2 * count - 2,
                     right == 0 ? items[first].number : format::kNone});
  }
  return nodes;
}

}  // namespace warren
