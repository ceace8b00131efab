// KHR_physics_rigid_bodies and OMI_physics_body. Both functions throw an InputError.
#pragma once

#include "compiler/import/model.hpp"
#include "compiler/support/json_value.hpp"

namespace warren::gltf {

/// Whether a node is a rigid body that may move.
bool isSimulated(const JsonValue& node);

/// Colliders are not read, since the meshes themselves collide. This adds a diagnostic for each
/// collider that has no mesh, which is an error unless it belongs to something that has one.
void reportColliders(const JsonValue& nodes, Model& model);

}  // namespace warren::gltf
