// Dividing a large draft into parts that are judged one by one.
#pragma once

#include "compiler/stages/cells/draft.hpp"

namespace warren {

/// Cells of a draft that lie together.
struct Tile {
  std::vector<uint32_t> cells;  ///< These are their numbers in the draft, in rising order.

  /// A portal of the draft, and the places in `cells` of its two cells.
  struct Portal {
    uint32_t index, front, back;
  };
  std::vector<Portal> portals;
  std::vector<std::array<uint32_t, 2>> voidNeighbours;  ///< These are places in `cells` too.
};

/// Each cell is in one tile. A draft of up to a thousand rooms or so has only one.
std::vector<Tile> divideIntoTiles(const Draft& draft);

/// Returns a tile as a level of its own.
CellGraph graphOf(const Tile& tile, const Draft& draft);

}  // namespace warren
