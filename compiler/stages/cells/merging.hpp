// Choosing which cells of a draft are worth keeping apart.
#pragma once

#include "compiler/stages/cells/draft.hpp"
#include "compiler/stages/cells/rooms.hpp"

namespace warren {

/// What merging may leave.
struct CellLimits {
  uint32_t budget = 0;  ///< The level gets about this many cells, unless this is 0.
  uint32_t mostInTile = UINT32_MAX;
};

/// Both lists are by the cells of the draft.
struct Merging {
  /// Each becomes a part of the cell of this number. Numbers first appear in rising order.
  std::vector<uint32_t> numbers;
  std::vector<double> triangles;  ///< About this many lie in each.
};

/// Within the limits, merging stops where it would cost more than a cell is worth.
Merging mergeCells(const Geometry& geometry, const Tree& tree, const Draft& draft,
                   const RoomJudge& judge, CellLimits limits, ProgressShare progress);

}  // namespace warren
