// Making sure that a volume's triangles enclose something.
#pragma once

#include "compiler/stages/mesh/mesh.hpp"

namespace warren {

/// Welds seams under `gap` metres, and turns the triangles that face inward. Returns a point on the
/// rim of a hole, if one is left.
std::optional<Vec3d> closeShell(const Mesh& mesh, std::vector<format::Corners>& triangles,
                                double gap);

}  // namespace warren
