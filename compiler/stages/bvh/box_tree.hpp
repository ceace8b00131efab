#pragma once

#include "compiler/stages/bvh/binary_bvh.hpp"
#include "formats/records.hpp"

namespace warren {

/// Builds a small BVH in its stored form, with a leaf for each item. With no items it has no nodes.
inline std::vector<format::BoxNode> buildBoxTree(std::vector<BvhItem> items) {
  if (items.empty()) return {};
  std::vector<format::BoxNode> nodes;
  for (const BinaryBvhNode& node : buildBinaryBvh(items, BvhPurpose::WideNodes)) {
    const auto [low, high] = node.bounds;
    nodes.push_back({.bounds = {{low.x, low.y, low.z}, {high.x, high.y, high.z}},
                     .descendants = 2 * node.count - 2,
                     .item = node.isLeaf() ? items[node.first].number : format::kNone});
  }
  return nodes;
}

/// The same for a list of anything, whose leaves hold places in that list.
template <class List, class BoxOf>
std::vector<format::BoxNode> buildBoxTree(const List& list, const BoxOf& boxOf) {
  std::vector<BvhItem> items(list.size());
  for (uint32_t place = 0; place < items.size(); ++place)
    items[place] = {boxOf(list[place]), place};
  return buildBoxTree(std::move(items));
}

}  // namespace warren
