// Describing the holes of a level that leaks.
#pragma once

#include "compiler/stages/sealing/path_finder.hpp"
#include "compiler/stages/sealing/sealing.hpp"

namespace warren {

/// Largest first, in level coordinates.
std::vector<Leak> describeHoles(const Geometry& geometry, const Structure& structure,
                                const Bsp& bsp, const Sealing& sealing,
                                std::span<const SceneObject> objects);

/// From the seed whose search reached `leaf`, if any did, to a position there. In level
/// coordinates.
std::vector<Vec3d> pathToLeak(const Frame& frame, const PathFinder& paths,
                              std::span<const Seed> seeds, uint32_t leaf, Vec3d position);

}  // namespace warren
