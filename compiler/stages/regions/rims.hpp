// Where no plane of the tree lies across a hole, the cut bulges out of it. These find the hole's
// own rim among the corners of such a cut. All in frame coordinates.
#pragma once

#include "compiler/stages/space/space.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {

/// The colliding triangles that a corner of a cut touches.
std::vector<uint32_t> trianglesAt(const Space& space, Vec3d corner);

/// The largest opening that lies in the plane of a face and has faces all round it, as where a part
/// of a wall is missing. Empty if there is none.
Polygon rimInFacePlane(const Space& space, std::span<const Vec3d> corners);

/// The corners that touch the level, as where a whole wall is missing. Empty unless they lie
/// roughly square to `normal` and frame open space.
Polygon rimSquareTo(const Space& space, std::span<const Vec3d> corners, Vec3d normal);

}  // namespace warren
