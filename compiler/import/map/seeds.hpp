// Which items, monsters and teleporters' destinations can say where playable space is.
#pragma once

#include "compiler/import/map/burial.hpp"

namespace warren::map {

struct PlayPoint {
  Vec3d position;  ///< It is in the map's units and axes.
  uint32_t node;
};

/// The nodes of the points that are neither in nor on a brush which seals. Mappers sink items into
/// floors and hang zombies in walls, and as in the games' own compilers those say nothing.
std::vector<uint32_t> nodesInTheOpen(std::vector<PlayPoint> points,
                                     std::span<const PlacedBrush> brushes);

}  // namespace warren::map
