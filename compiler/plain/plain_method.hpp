// A BSP tree and its portals by the textbook: the specification of the tree and portal stages.
//
// The compiler does not call this. Its stages give the same answers far sooner, and close the
// cracks of real meshes, and the tests hold them against this. docs/how-it-works.md walks through
// it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "warren/geometry/plane.hpp"

namespace warren::plain {

/// A convex polygon, with its corners counter-clockwise from the front of its plane.
struct Polygon {
  Planed plane;
  std::vector<Vec3d> corners;
};

/// A convex piece of space. A splitter cuts it in two, or else it is a leaf, which no face enters.
struct Node {
  bool isLeaf() const { return !front; }

  Planed splitter{};
  std::unique_ptr<Node> front{}, back{};
  uint32_t leaf = 0;  ///< Only a leaf has this number.
};

struct Tree {
  uint32_t leafAt(Vec3d point) const;

  std::unique_ptr<Node> root;
  uint32_t leafCount = 0;
};

/// A part of the border between two leaves that no face covers.
struct Portal {
  Polygon polygon;
  uint32_t frontLeaf, backLeaf;
};

Tree buildTree(const std::vector<Polygon>& faces);

/// Makes the portals within `bounds`, which must hold all the faces. Any tree will do in which no
/// face passes through a leaf.
std::vector<Portal> makePortals(const Tree& tree, const std::vector<Polygon>& faces,
                                const Boundsd& bounds);

/// Returns, for each leaf, whether portals lead to it from the leaf that holds `seed`.
std::vector<bool> flood(const Tree& tree, const std::vector<Portal>& portals, Vec3d seed);

}  // namespace warren::plain
