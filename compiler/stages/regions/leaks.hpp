// Finding the holes of a level that is not sealed.
#pragma once

#include "compiler/stages/regions/air.hpp"

namespace warren {

/// For each leaf, whether it is air that lies beyond the holes. The holes are the least area that
/// parts the seeds from the outside.
std::vector<bool> findAirBeyondHoles(const LeafGraph& graph, const Air& air);

inline bool isInHole(const Link& link, const std::vector<bool>& beyondHoles) {
  return link.letsAirThrough() && beyondHoles[link.front] != beyondHoles[link.back];
}

std::vector<Link> linksInHoles(const LeafGraph& graph, const std::vector<bool>& beyondHoles);

/// If every hole is a pinhole that the true triangles do not have, takes their links out of the
/// graph and returns true. The air must then be found anew.
bool closeFalseLeaks(const Space& space, LeafGraph& graph, const Air& air,
                     const std::vector<bool>& beyondHoles);

/// Largest first, in level coordinates.
std::vector<Leak> describeHoles(const Space& space, const LeafGraph& graph, const Air& air,
                                const std::vector<bool>& beyondHoles,
                                std::span<const std::string> objectNames);

}  // namespace warren
