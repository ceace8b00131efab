#pragma once

#include "compiler/stages/sealing/air.hpp"

namespace warren {

/// Warns of each door that closes no opening, or that air can go round. In level coordinates.
std::vector<Diagnostic> checkDoors(const Geometry& geometry, const Bsp& bsp, const Air& air,
                                   std::span<const SceneObject> objects);

}  // namespace warren
