// The BSP tree, in which every face lies on the borders of leaves. Its plain form is buildTree() in
// compiler/plain.
#pragma once

#include "compiler/stages/faces/faces.hpp"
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
    uint32_t plane;
    uint32_t nodesInFront;
  };

  Boundsd box;                 // the space that it divides
  std::vector<Planed> planes;  // those of the faces, and then some that only halve space
  uint32_t facePlanes = 0;
  std::vector<Node> nodes;
  /// A point on a face wherever faces cross so often that the tree gave up on them.
  std::vector<Vec3d> tangles;

  Subtree root() const { return {0, uint32_t(nodes.size()), 0}; }
  const Planed& splitterOf(Subtree part) const { return planes[nodes[part.node].plane]; }
  Subtree front(Subtree part) const {
    return {part.node + 1, nodes[part.node].nodesInFront, part.firstLeaf};
  }
  Subtree back(Subtree part) const {
    const uint32_t skipped = nodes[part.node].nodesInFront + 1;
    return {part.node + skipped, part.nodeCount - skipped, part.firstLeaf + skipped};
  }

  uint32_t leafAt(Vec3d point) const {
    Subtree part = root();
    while (!part.isLeaf())
      part = splitterOf(part).distanceTo(point) >= 0 ? front(part) : back(part);
    return part.firstLeaf;
  }

  /// For each leaf, the first leaf of the largest subtree around it with at most `most` leaves.
  std::vector<uint32_t> groupLeaves(uint32_t most) const;
};

/// `box` must hold all the faces.
Tree buildTree(const Faces& faces, const Boundsd& box, const Tolerances& tolerances,
               Progress& progress);

}  // namespace warren
