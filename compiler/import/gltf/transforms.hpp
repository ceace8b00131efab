// Where a glTF's nodes and instances stand. Both functions throw an InputError.
#pragma once

#include "compiler/import/gltf/asset.hpp"

namespace warren::gltf {

/// The transform from a node's space to its parent's.
Mat4d localTransform(const JsonValue& node);

/// The transform from each of a node's EXT_mesh_gpu_instancing instances to the node's space.
std::vector<Mat4d> instanceTransforms(Asset& asset, const JsonValue& node);

}  // namespace warren::gltf
