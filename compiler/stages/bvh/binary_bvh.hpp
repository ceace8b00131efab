// A binary tree over boxes, from which both the packets and the wide tree are made.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "compiler/support/progress.hpp"
#include "warren/geometry/vector.hpp"

namespace warren {

struct BvhItem {
  Bounds bounds;
  uint32_t number;  ///< This names what the box holds, such as a triangle or a packet.
};

/// A node is followed by its left subtree, and then by its right one.
struct BinaryBvhNode {
  bool isLeaf() const { return right == 0; }

  Bounds bounds;
  uint32_t first = 0, count = 0;  ///< This run of the items lies under it.
  uint32_t right = 0;             ///< The right child comes this many nodes later.
};

/// Returns a number in proportion to the chance that a query meets the box. The surface area
/// heuristic holds for lines through the whole scene. A game's queries start within it and run a
/// few metres, so one may also start in the box: a segment of length d meets a body in proportion
/// to V + d S / 4 (Santalo, "Integral Geometry and Geometric Probability", 1976).
inline float chanceOf(const Bounds& box) {
  constexpr float kUsualLength = 6;  // This is in metres.
  const Vec3 size = box.size();
  return size.x * size.y * (1 + size.z * (2 / kUsualLength)) + (size.x + size.y) * size.z;
}

/// What the tree is for.
enum class BvhPurpose {
  Packets,  ///< Its leaves hold up to four items, which fit a packet even if they share no vertex.
  WideNodes,  ///< Its leaves hold one.
};

/// Reorders the items, of which there must be one at least.
std::vector<BinaryBvhNode> buildBinaryBvh(std::span<BvhItem> items, BvhPurpose purpose,
                                          ProgressShare progress = {});

/// With more items than this, a node's two sides are worth a thread each.
inline constexpr size_t kManyBvhItems = 8192;

/// Calls `visit(index)` for each node from `root` down, after it has done so for the node's
/// children. Calls for different subtrees may be on different threads.
template <class Visitor>
void visitFromLeavesUp(std::span<const BinaryBvhNode> nodes, uint32_t root, const Visitor& visit) {
  const BinaryBvhNode& node = nodes[root];
  if (!node.isLeaf())
    fork(
        node.count > kManyBvhItems, [&] { visitFromLeavesUp(nodes, root + 1, visit); },
        [&] { visitFromLeavesUp(nodes, root + node.right, visit); });
  visit(root);
}

}  // namespace warren
