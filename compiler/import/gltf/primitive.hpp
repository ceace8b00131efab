// Primitives: the parts of a glTF's meshes (section 3.7.2 of the 2.0 specification).
#pragma once

#include "compiler/import/gltf/asset.hpp"

namespace warren::gltf {

/// A primitive's triangles, in the file's order. Lines and points are only added to the count.
/// Throws an InputError.
Model::Mesh readPrimitive(Asset& asset, const JsonValue& primitive, bool keepTextureCoordinates,
                          uint64_t& linesAndPoints);

}  // namespace warren::gltf
