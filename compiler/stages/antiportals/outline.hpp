// The outline of a set of triangles.
#pragma once

#include "compiler/stages/antiportals/shell.hpp"

namespace warren {

/// Returns the corners of the loops that bound some triangles of a shell, each with the triangles
/// to its left. A loop ends with its first corner again. A vertex that is within `tolerance` of an
/// edge counts as on it, so T-junctions leave no seam.
std::vector<Vec3> outlineOf(const Shell& shell, std::span<const uint32_t> triangles,
                            double tolerance);

}  // namespace warren
