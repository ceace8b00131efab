// Where a glTF's nodes and instances stand. Both functions throw an InputError.
#pragma once

#include "compiler/import/gltf/asset.hpp"

namespace warren::gltf {

/// From a node's space to its parent's.
Mat4d localTransform(const Value& node);

/// From each of a node's EXT_mesh_gpu_instancing instances to the node's space. Empty without any.
std::vector<Mat4d> instanceTransforms(Asset& asset, const Value& node);

}  // namespace warren::gltf
