#pragma once

#include <vector>

#include "compiler/stages/cells/cell_graph.hpp"

namespace warren {

/// Returns, for each cell, the number of the zone that it is in with every door closed. Zones that
/// have a door come first. Throws an InputError if those are more than the format allows.
std::vector<uint32_t> numberZones(const CellGraph& cells);

}  // namespace warren
