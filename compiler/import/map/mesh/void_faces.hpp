// The faces on the outside of a sealed map, which no player can see.
#pragma once

#include "compiler/import/map/faces.hpp"

namespace warren::map {

/// Compiles the hull alone, and drops the faces that border on none of its cells. This is the
/// filling of the outside in Quake's qbsp. If the hull leaks, every face stays.
void dropVoidFaces(MapFaces& map, const ImportSettings& settings);

}  // namespace warren::map
