#pragma once

#include <vector>

#include "compiler/stages/cells/cell_graph.hpp"

namespace warren {

/// A zone is a group of cells that stay connected when every door is closed.
struct Zones {
  std::vector<uint32_t> ofCell;
  uint32_t withDoors = 0;  ///< How many zones have a door. Those have the lowest numbers.
};

Zones findZones(const CellGraph& cells);

/// Throws an InputError if more zones have a door than the file format allows.
void checkZoneCount(const CellGraph& cells);

}  // namespace warren
