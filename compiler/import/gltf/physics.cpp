#include "compiler/import/gltf/physics.hpp"

namespace warren::gltf {
namespace {

/// A node's "motion" or "collider", by either extension.
JsonValue physicsOf(const JsonValue& node, std::string_view member) {
  const JsonValue khronos = node["extensions"]["KHR_physics_rigid_bodies"][member];
  return khronos ? khronos : node["extensions"]["OMI_physics_body"][member];
}

}  // namespace

bool isSimulated(const JsonValue& node) {
  const JsonValue motion = physicsOf(node, "motion");
  return motion && motion["type"].text() != "static";
}

void reportColliders(const JsonValue& nodes, Model& model) {
  std::vector<bool> holdsMesh(model.nodes.size());
  // Children come after their parents, so this meets them first.
  for (size_t index = model.nodes.size(); index-- > 0;) {
    const Model::Node& node = model.nodes[index];
    if (!node.meshes.empty()) holdsMesh[index] = true;
    if (node.parent != kNone && holdsMesh[index]) holdsMesh[node.parent] = true;
  }

  // A collider belongs to the nearest rigid body or mesh above it.
  std::vector<bool> hasStandIn(model.nodes.size());
  for (size_t index = 0; index < model.nodes.size(); ++index) {
    const Model::Node& node = model.nodes[index];
    const JsonValue source = nodes.at(node.source.node);
    const bool isOwner = !node.meshes.empty() || physicsOf(source, "motion");
    hasStandIn[index] =
        isOwner ? holdsMesh[index] : node.parent != kNone && hasStandIn[node.parent];
    if (!node.meshes.empty() || !physicsOf(source, "collider")) continue;

    const std::string name =
        node.name.empty() ? fmt::format("nodes[{}]", node.source.node) : node.name;
    if (hasStandIn[index])
      model.diagnostics.push_back(
          {DiagnosticCode::ColliderIgnored,
           "the meshes of its body collide in place of this physics collider", name});
    else
      model.diagnostics.push_back({DiagnosticCode::UnsupportedCollider,
                                   "a physics collider with no mesh is not read; model it as a "
                                   "mesh whose name ends in -colonly",
                                   name});
  }
}

}  // namespace warren::gltf
