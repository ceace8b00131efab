#pragma once

#include "compiler/stages/portals/leaf_graph.hpp"

namespace warren {

/// Makes opaque the portals by which a wafer, a leaf a few gaps thick, falsely joins the solid
/// to anything else. `isBlocked` says whether a true triangle of the structure lies on a segment.
void closeWafers(const Tree& tree, LeafGraph& graph, double gap,
                 Callback<bool(Vec3 from, Vec3 to)> isBlocked);

}  // namespace warren
