// glTF 2.0, read by its specification.
#pragma once

#include "compiler/import/gltf/asset.hpp"

namespace warren {

/// The default scene of a .gltf or a .glb, with its nodes depth first. Throws an InputError that
/// names the value at fault.
Model readGltf(std::string_view bytes, gltf::FileReader readFile, bool keepTextureCoordinates);

}  // namespace warren
