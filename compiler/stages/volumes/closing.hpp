// Making sure that a volume's triangles enclose something.
#pragma once

#include "compiler/stages/mesh/mesh.hpp"

namespace warren {

/// Turns those that disagree with their neighbours on which side is out. Returns a point on the rim
/// of a hole, if one is wider than `gap` metres.
std::optional<Vec3d> closeShell(const Mesh& mesh, std::span<format::Corners> triangles, double gap);

}  // namespace warren
