// Choosing which cells of a draft are worth keeping apart.
#pragma once

#include "compiler/stages/cells/draft.hpp"

namespace warren {

/// Returns, for each cell of the draft, the number of the cell that it becomes a part of. Numbers
/// first appear in rising order. Within the `wanted` counts, merging stops where it would cost more
/// than a cell is worth.
std::vector<uint32_t> mergeCells(const Geometry& geometry, const Bsp& bsp, const Draft& draft,
                                 Range<uint32_t> wanted);

}  // namespace warren
