// The leaves of the tree, and the portals between them. All in frame coordinates.
#pragma once

#include <deque>

#include "compiler/stages/tree/tree.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {

/// A convex piece of space.
struct BspLeaf {
  double volume = 0;
  float surface = 0;
  float frontArea = 0, backArea = 0;  // of the faces on it that are turned towards it, and away
  Vec3 middle;
  Bounds bounds;

  /// Roughly.
  double thickness() const { return surface > 0 ? 2 * volume / surface : 0; }
};

/// All that one kind of barrier, or none, leaves passable between two leaves. Its polygons are not
/// kept, since they would take several times the memory.
struct LeafPortal {
  uint32_t front, back;
  uint32_t node : 30;  // past the tree's nodes come the six sides of its box
  Barrier barrier : 2;
  float area;
  Vec3 middle;  // a point in it

  bool letsAirThrough() const { return barrier != Barrier::Transparent; }
  uint32_t beyond(uint32_t leaf) const { return leaf == front ? back : front; }
};

struct LeafGraph {
  std::vector<BspLeaf> leaves;  // and one more for all that is outside the box
  // The largest thing that a compile holds. Unlike a vector, this can grow into the memory that the
  // threads' batches give up.
  std::deque<LeafPortal> portals;

  uint32_t outside() const { return uint32_t(leaves.size() - 1); }
};

LeafGraph cutLeafPortals(const Geometry& geometry, const Faces& faces, const Tree& tree,
                         Progress& progress);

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
  uint32_t door;
  Polygon corners;
};

/// Cuts some leaf portals anew, to get their polygons.
std::vector<PortalPolygon> polygonsOf(const Geometry& geometry, const Bsp& bsp,
                                      std::vector<LeafPortal> portals);

}  // namespace warren
