#pragma once

#include "compiler/stages/regions/air.hpp"

namespace warren {

/// Warns of each door that closes no opening, or that air can go round. In level coordinates.
std::vector<Warning> checkDoors(const Space& space, const LeafGraph& graph, const Air& air,
                                std::span<const std::string> objectNames);

}  // namespace warren
