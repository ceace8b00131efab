// Parting the seeds from the outside where the way between them is narrowest.
#pragma once

#include "compiler/stages/air/air.hpp"

namespace warren {

/// Returns, for each leaf, whether it lies beyond the holes. The seeds' air must reach the outside.
std::vector<bool> cutAtHoles(const LeafGraph& graph, const LeafRegions& regions,
                             std::span<const Seed> seeds, ProgressShare progress);

}  // namespace warren
