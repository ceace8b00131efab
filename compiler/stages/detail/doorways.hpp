// Fitting each door's leaf, as it was modelled, to the opening that it shuts.
#pragma once

#include <optional>
#include <vector>

#include "compiler/stages/geometry.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {

/// A leaf may stand this many metres clear of its frame, and still shut it.
inline constexpr double kDoorClearance = 0.03;

struct Doorway {
  /// A place where the leaf is further from its frame than the clearance.
  struct Gap {
    Vec3d position;
    std::optional<double>
        width;  ///< This is unset if there is no frame within the leaf's own size.
  };

  Planed plane;
  Polygon outline;              ///< The leaf's outline in that plane, grown to meet its frame.
  std::vector<uint32_t> frame;  ///< The outline meets these triangles.
  std::optional<Gap> widestGap;
  bool hasClearance = false;  ///< The outline had to grow, or to leave the middle of the leaf.
  bool isOpaque = false;
};

/// Returns a doorway for each door.
std::vector<Doorway> fitDoors(const Geometry& geometry);

}  // namespace warren
