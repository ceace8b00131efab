// The full BSP tree, in which every face lies on the boundary of leaves.
#pragma once

#include "compiler/stages/space/faces.hpp"
#include "compiler/support/progress.hpp"

namespace warren {

/// A part of the tree. Its nodes are consecutive, and so are its leaves.
struct Subtree {
  uint32_t node, nodeCount;
  uint32_t firstLeaf;

  bool isLeaf() const { return nodeCount == 0; }
  uint32_t endLeaf() const { return firstLeaf + nodeCount + 1; }
};

/// In frame coordinates.
struct Tree {
  /// Followed by the nodes in front of it, and then by those behind it.
  struct Node {
    Planed plane;
    uint32_t sharedPlane;  // kNone for a plane that no face has
    uint32_t nodesInFront;
  };

  std::vector<Node> nodes;

  Subtree root() const { return {0, uint32_t(nodes.size()), 0}; }
  const Planed& planeOf(Subtree part) const { return nodes[part.node].plane; }
  Subtree front(Subtree part) const {
    return {part.node + 1, nodes[part.node].nodesInFront, part.firstLeaf};
  }
  Subtree back(Subtree part) const {
    const uint32_t skipped = nodes[part.node].nodesInFront + 1;
    return {part.node + skipped, part.nodeCount - skipped, part.firstLeaf + skipped};
  }

  uint32_t leafAt(Vec3d point) const {
    Subtree part = root();
    while (!part.isLeaf()) part = planeOf(part).distanceTo(point) >= 0 ? front(part) : back(part);
    return part.firstLeaf;
  }

  /// For each leaf, the first leaf of the largest subtree around it with at most `most` leaves.
  std::vector<uint32_t> groupLeaves(uint32_t most) const;
};

Tree buildTree(const Faces& faces, const Tolerances& tolerances, Progress& progress);

}  // namespace warren
