#pragma once

#include "common/stored_geometry.hpp"

namespace warren {

/// Whether `accept(leaf)` holds for a leaf whose box, like those above it, passes `meets(box)`.
template <class BoxTest, class LeafTest>
bool anyLeaf(format::View<format::BoxNode> nodes, BoxTest meets, LeafTest accept) {
  for (uint64_t index = 0; index < nodes.size(); ++index) {
    const format::BoxNode& node = nodes[index];
    if (!meets(toBounds(node.bounds)))
      index += node.descendants;
    else if (node.item != format::kNone && accept(node))
      return true;
  }
  return false;
}

/// Calls `visit(item)` for each leaf whose box, like those above it, passes `meets(box)`.
template <class BoxTest, class Visitor>
void forEachLeaf(format::View<format::BoxNode> nodes, BoxTest meets, Visitor visit) {
  anyLeaf(nodes, meets, [&](const format::BoxNode& leaf) {
    visit(leaf.item);
    return false;
  });
}

}  // namespace warren
