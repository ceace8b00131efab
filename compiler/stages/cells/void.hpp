// Finding the void, which is the open space that lies behind the walls.
#pragma once

#include "compiler/stages/air/air.hpp"

namespace warren {

/// Returns, for each leaf, whether it is open and amid the backs of one-sided faces, or outside a
/// sealed level. A cell that held both such space and a room would see through all those faces.
std::vector<bool> findVoid(const LeafGraph& graph, const Air& air);

}  // namespace warren
