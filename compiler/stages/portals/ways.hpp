// Holding the leaf portals against the true triangles.
#pragma once

#include "compiler/stages/portals/leaf_graph.hpp"

namespace warren {

/// Sets the `way` of each portal through which air really passes.
void findWays(const Geometry& geometry, const Faces& faces, const Tree& tree, LeafGraph& graph);

}  // namespace warren
