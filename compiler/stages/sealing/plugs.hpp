// Finding the detail that a level needs in order to be sealed.
#pragma once

#include "compiler/stages/sealing/air.hpp"

namespace warren {

/// The pieces of detail that stand between some seeds and the outside. There are none if the seeds
/// can reach it past all the true triangles.
std::vector<uint32_t> findPlugs(const Geometry& geometry, const Structure& structure,
                                const Bsp& bsp, std::span<const Seed> seeds);

/// Makes structure of the plugs, and of the unmarked detail within `reach` metres of their bounds.
void promoteAround(std::span<const uint32_t> plugs, double reach, Structure& structure);

}  // namespace warren
