// Parting the seeds from the outside where the way between them is narrowest.
#pragma once

#include "compiler/stages/sealing/air.hpp"

namespace warren {

/// For each leaf, whether it lies beyond the holes. The seeds' air must reach the outside.
std::vector<bool> cutAtHoles(const LeafGraph& graph, std::span<const Seed> seeds);

inline bool isInHole(const LeafPortal& portal, const std::vector<bool>& isBeyondHoles) {
  return portal.letsAirThrough() && isBeyondHoles[portal.front] != isBeyondHoles[portal.back];
}

}  // namespace warren
