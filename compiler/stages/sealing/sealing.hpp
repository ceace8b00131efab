// Telling air from solid, and finding where the air leaks out.
#pragma once

#include "compiler/stages/sealing/air.hpp"

namespace warren {

struct Sealing {
  Air air;
  std::vector<bool> isBeyondHoles;  // by leaf
  double nookSize = 0;              // as in the ProbeSet
  bool isOpenToSky = false;
};

/// What this adds to the report is in level coordinates. It takes false portals
/// out of `bsp`. Where detail is all that seals the level, it adds that to the structure, and
/// divides space anew.
Sealing seal(const Geometry& geometry, std::span<const InLevel<Vec3d>> seeds,
             std::span<const SceneObject> objects, Structure& structure, Bsp& bsp, Report& report);

}  // namespace warren
