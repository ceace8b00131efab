#include "compiler/import/gltf/gltf.hpp"

#include <algorithm>

#include "compiler/import/gltf/primitive.hpp"
#include "compiler/import/gltf/transforms.hpp"
#include "compiler/import/node_graph.hpp"

namespace warren {
namespace gltf {
namespace {

/// An opaque material ignores its alpha.
bool isSeeThrough(const JsonValue& material) {
  const JsonValue transmission =
      material["extensions"]["KHR_materials_transmission"]["transmissionFactor"];
  const std::string_view alphaMode = material["alphaMode"].text();
  return (transmission && transmission.number() > 0) || alphaMode == "BLEND" || alphaMode == "MASK";
}

class SceneReader {
 public:
  SceneReader(Asset& asset, bool keepTextureCoordinates)
      : asset_(asset),
        nodes_(asset["nodes"]),
        meshes_(asset["meshes"]),
        keepTextureCoordinates_(keepTextureCoordinates),
        isJoint_(nodes_.size()),
        primitivesOfMesh_(meshes_.size()) {}

  Model read() && {
    for (const JsonValue& material : asset_["materials"].entries())
      model_.materials.push_back({std::string(material["name"].text()), isSeeThrough(material),
                                  material["extras"].properties(),
                                  uint32_t(model_.materials.size()),
                                  material["doubleSided"].flag()});
    model_.materials.emplace_back();  // For the primitives that have none.
    for (const JsonValue& skin : asset_["skins"].entries())
      for (const JsonValue& joint : skin["joints"].entries())
        isJoint_[joint.indexInto(nodes_)] = true;

    const std::vector<uint32_t> roots = findRoots();
    checkHierarchy(roots);
    for (const uint32_t root : roots) addNode(root, kNone);
    if (asset_["animations"].size() > 0)
      model_.diagnostics.push_back(
          {DiagnosticCode::AnimationNotApplied, "its animations are not applied"});
    return std::move(model_);
  }

 private:
  std::vector<uint32_t> nodesIn(const JsonValue& list) const {
    std::vector<uint32_t> indices(list.size());
    for (size_t i = 0; i < indices.size(); ++i) indices[i] = list.at(i).indexInto(nodes_);
    return indices;
  }

  /// The nodes of the default scene, or else of the first, or else all that have no parent.
  std::vector<uint32_t> findRoots() const {
    const JsonValue scenes = asset_["scenes"];
    if (const JsonValue scene = asset_["scene"] ? asset_["scene"].entryOf(scenes) : scenes.at(0))
      return nodesIn(scene["nodes"]);
    std::vector<bool> isChild(nodes_.size());
    for (const JsonValue& node : nodes_.entries())
      for (const uint32_t child : nodesIn(node["children"])) isChild[child] = true;
    std::vector<uint32_t> roots;
    for (uint32_t node = 0; node < isChild.size(); ++node)
      if (!isChild[node]) roots.push_back(node);
    return roots;
  }

  /// Exporters do give a node several parents, so that a small file can expand without end.
  void checkHierarchy(std::span<const uint32_t> roots) const {
    NodeGraph graph;
    for (uint32_t node = 0; node < nodes_.size(); ++node)
      for (const uint32_t child : nodesIn(nodes_.at(node)["children"])) graph.addChild(node, child);
    for (const uint32_t root : roots) graph.addChild(kNone, root);
    graph.checkExpansion();
  }

  void addNode(uint32_t index, uint32_t parent) {
    const JsonValue source = nodes_.at(index);
    const std::vector<uint32_t> children = nodesIn(source["children"]);
    Model::Node node{std::string(source["name"].text()), Model::Role::Other, parent};
    node.transform =
        (parent == kNone ? Mat4d{} : model_.nodes[parent].transform) * localTransform(source);
    node.properties = source["extras"].properties();
    node.source.node = index;
    if (source["mesh"])
      placeMesh(source, node);
    else if (!isJoint_[index] && !source["camera"] && !source["extensions"]["KHR_lights_punctual"])
      node.role = children.empty() ? Model::Role::Empty : Model::Role::Group;

    const auto placed = uint32_t(model_.nodes.size());
    model_.nodes.push_back(std::move(node));
    for (const uint32_t child : children) addNode(child, placed);
  }

  void placeMesh(const JsonValue& source, Model::Node& node) {
    node.role = Model::Role::Object;
    node.source.mesh = source["mesh"].indexInto(meshes_);
    node.meshes = primitivesOf(node.source.mesh);
    node.instances = instanceTransforms(asset_, source);
    instanceCount_ += node.instances.size();
    if (instanceCount_ > kMaxNodes) throw tooManyNodes();

    const JsonValue mesh = meshes_.at(node.source.mesh);
    if (node.name.empty()) node.name = mesh["name"].text();
    node.isSkinned = bool(source["skin"]);
    node.isMorphed =
        std::ranges::any_of((source["weights"] ? source : mesh)["weights"].entries(),
                            [](const JsonValue& weight) { return weight.number() != 0; });
  }

  /// A glTF mesh's primitives, as indices into the model's meshes. Only a mesh that is placed is
  /// decoded, and only once.
  const std::vector<uint32_t>& primitivesOf(uint32_t index) {
    std::vector<uint32_t>& primitives = primitivesOfMesh_[index];
    if (!primitives.empty()) return primitives;
    const JsonValue mesh = meshes_.at(index);
    for (const JsonValue& primitive : mesh["primitives"].entries()) {
      Model::Mesh& part = model_.meshes.emplace_back(
          readPrimitive(asset_, primitive, keepTextureCoordinates_, model_.linesAndPoints));
      const JsonValue material = primitive["material"];
      part.material = material ? material.indexInto(asset_["materials"])
                               : uint32_t(model_.materials.size() - 1);
      part.properties = primitive["extras"].properties();
      part.properties.merge(mesh["extras"].properties());
      part.primitive = uint32_t(primitives.size());
      primitives.push_back(uint32_t(model_.meshes.size() - 1));

      // Primitives may share an accessor, so the file's size is no bound on theirs.
      decoded_[std::string(mesh["name"].text())] += double(part.triangles.size());
      triangleCount_ += part.triangles.size();
      if (triangleCount_ > kMaxTriangles) throw tooManyTriangles(double(triangleCount_), decoded_);
    }
    return primitives;
  }

  Asset& asset_;
  JsonValue nodes_, meshes_;
  bool keepTextureCoordinates_;
  Model model_;
  std::vector<bool> isJoint_;
  std::vector<std::vector<uint32_t>> primitivesOfMesh_;
  TrianglesByName decoded_;
  uint64_t triangleCount_ = 0, instanceCount_ = 0;
};

}  // namespace
}  // namespace gltf

Model readGltf(std::string_view bytes, gltf::FileReader readFile, bool keepTextureCoordinates) {
  gltf::Asset asset(bytes, std::move(readFile));
  return gltf::SceneReader(asset, keepTextureCoordinates).read();
}

}  // namespace warren
