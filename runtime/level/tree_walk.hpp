// Descending the BSP tree.
#pragma once

#include "runtime/level/level_data.hpp"

namespace warren {

/// The cell that a leaf belongs to, or kNone if it is solid.
inline uint32_t cellOfLeaf(uint32_t leaf) {
  return leaf == format::TreeNode::kSolid ? kNone : leaf & format::TreeNode::kCellMask;
}

/// Whether a player can be in a leaf: it is neither solid, nor only seen, as through glass.
inline bool isPlayableLeaf(uint32_t leaf) {
  return leaf != format::TreeNode::kSolid && (leaf & format::TreeNode::kSightOnly) == 0;
}

/// The leaf that holds a point. Beyond the domain that is solid.
uint32_t leafAt(const LevelData& level, Vec3 point);

/// As Level::locate(), but a point in a prop gets the cell around it.
uint32_t locateCell(const LevelData& level, Vec3 point);

/// Whether `accept(cell)` holds for a cell that the box touches. A cell may be offered repeatedly.
template <class Predicate>
bool anyCellTouching(const LevelData& level, const Bounds& box, Predicate accept) {
  if (box.empty() || !box.overlaps(toBounds(level.info[0].domain))) return false;
  const Boundsd local{inTreeSpace(level, box.min), inTreeSpace(level, box.max)};
  const Vec3d centre = local.centre();
  const Vec3d half = local.size() / 2;

  std::array<uint32_t, format::kMaxTreeDepth + 1> pending;
  size_t count = 0;
  pending[count++] = level.info[0].treeRoot;
  while (count > 0) {
    const uint32_t child = pending[--count];
    if (isTreeLeaf(child)) {
      if (const uint32_t cell = cellOfLeaf(child); cell != kNone && accept(cell)) return true;
      continue;
    }
    const format::TreeNode& node = level.nodes[child];
    const Planed plane = planeOf(level, node);
    const Side side = plane.classify(centre, dot(absolute(plane.normal), half));
    if (side != Side::Front) pending[count++] = node.children[1];
    if (side != Side::Back) pending[count++] = node.children[0];
  }
  return false;
}

/// Whether a box reaches where the level has no cells to say what is hidden.
inline bool leavesDomain(const LevelData& level, const Bounds& box) {
  const Bounds domain = toBounds(level.info[0].domain);
  return !domain.contains(box.min) || !domain.contains(box.max);
}

}  // namespace warren
