// The BSP tree, in which every face lies on the borders of leaves. Its plain form is buildTree() in
// compiler/plain.
#pragma once

#include "compiler/stages/faces/faces.hpp"
#include "compiler/support/progress.hpp"

namespace warren {

/// A part of the tree. Its nodes are consecutive, and so are its leaves.
struct Subtree {
  static Subtree ofLeaf(uint32_t leaf) { return {0, 0, leaf}; }

  bool isLeaf() const { return nodeCount == 0; }
  uint32_t endLeaf() const { return firstLeaf + nodeCount + 1; }

  uint32_t node, nodeCount;
  uint32_t firstLeaf;
};

struct Tree {
  /// A node is followed by the nodes in front of it, and then by those behind it.
  struct Node {
    uint32_t plane;
    uint32_t nodesInFront;
  };

  static constexpr uint32_t kBoxSides = 6;

  Subtree root() const { return {0, uint32_t(nodes.size()), 0}; }
  Subtree front(Subtree part) const {
    return {part.node + 1, nodes[part.node].nodesInFront, part.firstLeaf};
  }
  Subtree back(Subtree part) const {
    const uint32_t skipped = nodes[part.node].nodesInFront + 1;
    return {part.node + skipped, part.nodeCount - skipped, part.firstLeaf + skipped};
  }

  const Planed& splitterOf(uint32_t node) const { return planes[nodes[node].plane]; }
  const Planed& splitterOf(Subtree part) const { return splitterOf(part.node); }
  /// Whether the splitter is the plane of a face, and not one that only halves space.
  bool splitsAtFace(Subtree part) const { return nodes[part.node].plane < facePlanes; }

  /// All that is outside the box counts as one more leaf, which follows the real ones.
  uint32_t outsideLeaf() const { return root().endLeaf(); }
  /// The sides of the box part it from that leaf. They count as nodes, which follow the real ones.
  uint32_t nodeOfBoxSide(uint32_t side) const { return uint32_t(nodes.size()) + side; }
  bool isBoxSide(uint32_t node) const { return node >= nodes.size(); }

  uint32_t leafAt(Vec3d point) const {
    Subtree part = root();
    while (!part.isLeaf())
      part = splitterOf(part).distanceTo(point) >= 0 ? front(part) : back(part);
    return part.firstLeaf;
  }

  Boundsd box;                 ///< The tree divides this space.
  std::vector<Planed> planes;  ///< The faces' planes come first, and then the halving planes.
  uint32_t facePlanes = 0;
  std::vector<Node> nodes;
  /// Each point lies on a face, where faces cross so often that the tree gave up on them.
  std::vector<Vec3d> tangles;
};

/// `box` must hold all the faces.
Tree buildTree(const Faces& faces, const Boundsd& box, const Tolerances& tolerances,
               Progress& progress);

}  // namespace warren
