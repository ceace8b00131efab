// Mending T-junctions, where one face's corner lies on another's edge. A renderer rounds the two
// differently, and pixels of the background sparkle through.
#pragma once

#include "compiler/import/map/faces.hpp"

namespace warren::map {

/// Makes triangles of the faces that are shown, with a corner wherever any other has one within
/// `tolerance` of their edges. Corners that nearly meet are first welded, and slivers thinner than
/// the tolerance are left out.
void mendJunctions(MapFaces& map, double tolerance);

}  // namespace warren::map
