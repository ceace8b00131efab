// Explaining what the air stage found. Nothing here changes the level.
#pragma once

#include "compiler/stages/air/air.hpp"
#include "warren/compiler/report.hpp"

namespace warren {

/// All that an explanation draws on.
struct Findings {
  const Geometry& geometry;
  const Structure& structure;
  const ProbeSet& probeSet;
  const Bsp& bsp;
  const Air& air;
  std::span<const SceneObject> objects;
};

/// Begins the report with the leaks, and with the diagnostics of seeds, winding and doors.
Report explainLeaks(const Findings& findings, std::span<const InLevel<Vec3d>> seeds,
                    ProgressShare progress = {});

}  // namespace warren
