#pragma once

#include "compiler/stages/bvh/tracer.hpp"
#include "compiler/support/tolerances.hpp"

namespace warren {

/// The level's true triangles, and the means to measure them. The stages that take it work in frame
/// coordinates: whatever is not an InLevel is in those.
struct Geometry {
  std::array<Vec3d, 3> cornersOf(uint32_t triangle) const {
    return frame.in(mesh.cornersOf(triangle));
  }
  /// The normal is zero if the triangle has no area.
  Vec3d normalOf(uint32_t triangle) const { return frame.directionIn(mesh.normalOf(triangle)); }

  const Mesh& mesh;
  const Frame& frame;
  const Tracer& tracer;
  Tolerances tolerances;
};

}  // namespace warren
