// Holding the leaf portals against the true triangles.
#pragma once

#include "compiler/stages/portals/leaf_graph.hpp"

namespace warren {

/// Sets the `way` of each portal through which air really passes.
void findWays(const Geometry& geometry, const Faces& faces, const Tree& tree, LeafGraph& graph,
              ProgressShare progress);

/// Whether a line gets from the middle of a portal's leaf to the back of its face, past the fronts
/// of the true triangles. None does from inside a closed room.
bool isInSight(const Geometry& geometry, const Bsp& bsp, const OneWayLeafPortal& portal);

}  // namespace warren
