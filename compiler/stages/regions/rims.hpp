// Where no plane of the tree lies across a hole, the cut bulges out of it. These find the hole's
// own rim among the corners of such a cut. All in frame coordinates.
#pragma once

#include "compiler/stages/space/space.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {

/// Those that touch a face that seals. The two searches below take these.
std::vector<Vec3d> cornersOnLevel(const Space& space, std::span<const Vec3d> corners);

/// The largest opening that lies in the plane of a face and has faces all round it, as where a part
/// of a wall is missing. Empty if there is none.
Polygon rimInFacePlane(const Space& space, std::span<const Vec3d> touching);

/// The hull of all the corners, as where a whole wall is missing. Empty unless they lie roughly
/// square to `normal` and frame open space.
Polygon rimSquareTo(const Space& space, std::span<const Vec3d> touching, Vec3d normal);

}  // namespace warren
