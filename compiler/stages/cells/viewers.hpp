// A sample of who sees each cell of a draft.
#pragma once

#include "compiler/stages/cells/draft.hpp"

namespace warren {

inline constexpr uint32_t kViewersInWord = 64;

struct CellSample {
  /// Becomes the sample of both cells together.
  void absorb(const CellSample& other);

  double weight = 0;             ///< The cell has this share of the level's walls and triangles.
  std::vector<uint64_t> seenBy;  ///< A bit is set for each viewer that sees the cell.
  std::array<Vec3d, 8> points;   ///< These points are spread within the cell.
};

struct Viewing {
  std::vector<CellSample> cells;
  double portalsInView = 0;  ///< A viewer had to test this many portals, on average.
};

/// Spreads viewers among the cells by weight, and finds the cells that each of them sees.
Viewing sampleViewers(const Geometry& geometry, const Tree& tree, const Draft& draft);

}  // namespace warren
