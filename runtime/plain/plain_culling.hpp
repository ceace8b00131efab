// Portal culling by the textbook: the specification of a VisibleSet's view.
//
// The runtime does not call this. The tests hold its far quicker culling against this, and
// docs/how-it-works.md walks through it. It uses only the public API.
#pragma once

#include <vector>

#include "warren/visibility.hpp"

namespace warren::plain {

/// A cell, and a part of the frustum that reaches it: the space in front of all the planes.
struct Glimpse {
  uint32_t cell;
  std::vector<Plane> planes;
};

/// One for each chain of portals that the eye can look down. The eye must have a cell.
std::vector<Glimpse> lookThroughPortals(const Level& level, const Frustum& frustum,
                                        Doors doors = {});

/// Whether a triangle that faces the eye shows in a glimpse, within that glimpse's cell.
bool shows(const Level& level, Vec3 eye, const Glimpse& glimpse, const Triangle& triangle);

}  // namespace warren::plain
