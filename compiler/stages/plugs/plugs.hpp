// Finding the detail that a level needs in order to be sealed.
#pragma once

#include "compiler/stages/air/air.hpp"

namespace warren {

/// Returns the pieces of detail that part air from the outside, or from the solid round a pocket.
/// None is needed against the outside if the seeds can reach it past all the true triangles.
std::vector<uint32_t> findPlugs(const Geometry& geometry, const Structure& structure,
                                const Bsp& bsp, const Air& air, ProgressShare progress = {});

/// Makes structure of the plugs, and of the unmarked detail within `reach` metres of their bounds.
void promoteAround(std::span<const uint32_t> plugs, double reach, Structure& structure);

}  // namespace warren
