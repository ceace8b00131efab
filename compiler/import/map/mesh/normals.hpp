// The normals by which a map's triangles are shaded.
#pragma once

#include "compiler/import/map/faces.hpp"

namespace warren::map {

/// For each face, the unit normals of its first three corners, in the map's axes. Where smooth
/// faces share a corner, each takes the mean of the directions that are within its angle. A
/// direction counts once, so it does not matter how the faces were cut up.
std::vector<std::array<Vec3d, 3>> findNormals(const MapFaces& map);

}  // namespace warren::map
