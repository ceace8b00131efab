// The leaves of the tree, and the portals between them.
#pragma once

#include <deque>

#include "compiler/stages/tree/tree.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {

/// A convex piece of space that no face enters.
struct BspLeaf {
  /// Estimates the thickness as that of a slab with the same volume and surface.
  double thickness() const { return surface > 0 ? 2 * volume / surface : 0; }
  /// Returns the area of the faces that a renderer would draw from within.
  float drawnArea() const { return frontArea + twoSidedBackArea; }

  double volume = 0;
  float surface = 0;
  float frontArea = 0;         ///< This much of its surface is faces that are turned towards it.
  float backArea = 0;          ///< This much of its surface is faces that are turned away from it.
  float twoSidedBackArea = 0;  ///< This much of `backArea` is drawn from behind.
  Vec3 middle;
  Bounds bounds;
};

/// All that one kind of barrier, or none, leaves passable between two leaves. Its polygons are not
/// kept, since they would take several times the memory.
struct LeafPortal {
  bool letsAirThrough() const { return way[0] != kNone; }
  /// Returns the other end of the way.
  uint32_t beyond(uint32_t leaf) const { return way[way[0] == leaf ? 1 : 0]; }

  uint32_t front, back;
  uint32_t node : 30;  ///< It lies on this node's splitter, unless Tree::isBoxSide(node).
  Barrier barrier : 2;
  float area;
  Vec3 middle;  ///< This point lies in one of its polygons.
  /// These are the two leaves between which air really passes here, or kNone. See ways.hpp.
  std::array<uint32_t, 2> way{kNone, kNone};
};

/// A place where sight passes from one leaf to the next through the back of a one-sided face.
struct OneWayLeafPortal {
  uint32_t from, to;
  uint32_t face;
  float area;
  Vec3 middle;
  bool isHairline;  ///< It is narrower than a sliver.
};

struct LeafGraph {
  /// The last leaf stands for all that is outside the tree's box. It has no size.
  uint32_t outside() const { return uint32_t(leaves.size() - 1); }

  std::vector<BspLeaf> leaves;
  /// The portals are the largest thing that a compile holds. Unlike a vector, a deque can grow into
  /// the memory that the threads' batches give up.
  std::deque<LeafPortal> portals;
  std::deque<OneWayLeafPortal> oneWayPortals;
};

LeafGraph cutLeafPortals(const Geometry& geometry, const Faces& faces, const Tree& tree,
                         ProgressShare progress);

/// The structure, and the space that it divides.
struct Bsp {
  Faces faces;
  Tree tree;
  LeafGraph graph;
};

/// One convex part of a leaf portal.
struct PortalPolygon {
  LeafPortal portal;
  Planed plane;
  uint32_t face;  ///< This is the face of the glass or the door that fills it, or kNone.
  Polygon corners;
};

/// Cuts some leaf portals anew, to get their polygons.
std::vector<PortalPolygon> polygonsOf(const Geometry& geometry, const Bsp& bsp,
                                      std::vector<LeafPortal> portals);

}  // namespace warren
