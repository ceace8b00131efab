// A sample of who sees each cell of a draft.
#pragma once

#include "compiler/stages/cells/draft.hpp"
#include "compiler/stages/cells/rooms.hpp"

namespace warren {

inline constexpr uint32_t kViewersInWord = 64;

struct CellSample {
  /// Becomes the sample of both cells together.
  void absorb(const CellSample& other);

  double triangles = 0;  ///< About this many triangles lie in the cell.
  double volume = 0;
  bool isIndoors = false;
  SpacePoints points;
  // sampleViewers() gives it these.
  double weight = 0;             ///< The cell has this share of the walls and triangles.
  std::vector<uint64_t> seenBy;  ///< A bit is set for each viewer that sees the cell.
};

std::vector<CellSample> sampleCells(const Geometry& geometry, const Tree& tree, const Draft& draft,
                                    const RoomJudge& judge);

/// Spreads viewers among the cells by weight, and finds the cells that each of them sees. Returns
/// how many portals a viewer had to test, on average.
double sampleViewers(const CellGraph& graph, const Tolerances& tolerances,
                     std::span<CellSample> samples);

}  // namespace warren
