#pragma once

#include "compiler/stages/cells/cells.hpp"

namespace warren {

/// `leafCells` gives each leaf's cell, or kNone.
CellTree collapseTree(const Tree& tree, const Air& air, std::span<const uint32_t> leafCells);

}  // namespace warren
