// Primitives: the pieces of a glTF's meshes (section 3.7.2 of the 2.0 specification).
#pragma once

#include "compiler/import/gltf/skins.hpp"

namespace warren::gltf {

/// What shapes a mesh where one node places it.
struct Deformation {
  std::vector<double> weights;  ///< One for each morph target, or none.
  const Skin* skin = nullptr;   ///< With one, the vertices come out in the scene's space.
};

/// A primitive's triangles, in the file's order. Lines and points are only added to the count.
/// Throws an InputError.
Model::Mesh readPrimitive(Asset& asset, const JsonValue& primitive, const Deformation& deformation,
                          bool keepTextureCoordinates, uint64_t& linesAndPoints);

}  // namespace warren::gltf
