// A picture of one storey from above.
#pragma once

#include <optional>
#include <string>

#include "warren/compiler/report.hpp"
#include "warren/level.hpp"

namespace warren {

/// Points are in the source's coordinates.
struct PlanOptions {
  std::string title;
  /// The storey to draw, from 1 for the lowest. The default is the viewer's storey, or else the
  /// first leak's, or else the largest.
  std::optional<uint32_t> storey{};
  /// Shows the PVS from here, in place of a heat map of how much each cell sees.
  std::optional<Vec3d> viewer{};
  std::vector<Leak> leaks{};
};

struct Plan {
  std::string svg;
  uint32_t storey = 0;         ///< The storey that was drawn, from 1 for the lowest.
  std::vector<double> floors;  ///< The height of each storey's floor, in the source.
};

/// Throws an InputError if there is no such storey, or the viewer is in no cell.
Plan drawPlan(const Level& level, const PlanOptions& options);

}  // namespace warren
