#pragma once

#include "compiler/stages/portals/leaf_graph.hpp"

namespace warren {

/// Takes out the leaf portals that join what the true triangles keep apart.
void closeCracks(const Geometry& geometry, const Structure& structure, Bsp& bsp);

}  // namespace warren
