// A sample of who sees each cell of a draft.
#pragma once

#include "compiler/stages/cells/draft.hpp"

namespace warren {

inline constexpr uint32_t kViewersInWord = 64;

struct CellSample {
  /// Becomes the sample of both cells together.
  void absorb(const CellSample& other);

  double weight = 0;             // its share of the level, by its walls and its triangles
  std::vector<uint64_t> seenBy;  // a bit for each viewer
  std::array<Vec3d, 8> points;   // spread within it
};

struct Viewing {
  std::vector<CellSample> cells;
  double portalsInView = 0;  // how many a viewer had to test, on average
};

/// The viewers are points that are spread among the cells by weight.
Viewing sampleViewers(const Geometry& geometry, const Tree& tree, const Draft& draft);

}  // namespace warren
