// A map as a glTF that is ready to draw.
#pragma once

#include "compiler/import/map/faces.hpp"
#include "compiler/import/map/shaders.hpp"

namespace warren::map {

/// Returns a .glb, and changes `map` to match it: the same triangles, with texture coordinates that
/// count whole images, and the indices of their nodes, primitives and materials. Throws an
/// InputError for a file that is damaged.
std::string makeMesh(MapFaces& map, const ParsedMap& source, const Shaders& shaders,
                     GameFiles& files, const ImportSettings& settings);

}  // namespace warren::map
