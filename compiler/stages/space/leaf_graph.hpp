// The leaves of the tree, and the openings between them.
#pragma once

#include "compiler/stages/space/space.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {

/// A convex piece of space, in frame coordinates.
struct Leaf {
  double volume = 0;
  float surface = 0;
  float frontArea = 0, backArea = 0;  // of the faces on it that are turned towards it, and away
  Vec3 middle;
  Bounds bounds;
};

/// All that one kind of barrier, or none, leaves passable between two leaves.
struct Link {
  uint32_t front, back;
  uint32_t node;  // past the tree's nodes come the six sides of the box
  float area;
  Vec3 middle;
  Barrier barrier;

  bool letsAirThrough() const { return barrier != Barrier::Transparent; }
};

struct LeafGraph {
  std::vector<Leaf> leaves;  // and one more for all that is outside the box
  std::vector<Link> links;

  uint32_t outside() const { return uint32_t(leaves.size() - 1); }
};

LeafGraph linkLeaves(const Space& space, Progress& progress);

/// A passable polygon of a link.
struct Opening {
  Link link;
  Planed plane;
  uint32_t door;
  Polygon polygon;
};

/// The polygons of some links. They are cut anew, since all of them would not fit
/// in memory.
std::vector<Opening> findOpenings(const Space& space, std::vector<Link> links);

}  // namespace warren
