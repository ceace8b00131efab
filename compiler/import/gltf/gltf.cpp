#include "compiler/import/gltf/gltf.hpp"

#include <algorithm>

#include "compiler/import/gltf/appearance.hpp"
#include "compiler/import/gltf/physics.hpp"
#include "compiler/import/gltf/primitive.hpp"
#include "compiler/import/gltf/transforms.hpp"
#include "compiler/import/node_graph.hpp"
#include "compiler/import/text_budget.hpp"

namespace warren {
namespace gltf {
namespace {

/// A primitive takes room wherever it is placed, even if it has no triangles.
constexpr uint64_t kMaxPlacedPrimitives = 10'000'000;

class SceneReader {
 public:
  SceneReader(Asset& asset, bool keepTextureCoordinates)
      : asset_(asset),
        nodes_(asset["nodes"]),
        meshes_(asset["meshes"]),
        primitives_(asset, keepTextureCoordinates),
        isJoint_(nodes_.size()),
        changes_(findChanges(asset)) {}

  Model read() && {
    for (const JsonValue& material : asset_["materials"].entries()) {
      const auto index = uint32_t(model_.materials.size());
      model_.materials.push_back({std::string(material["name"].text()),
                                  isSeeThrough(material) || changes_.turnsClear[index],
                                  material["extras"].properties(), index,
                                  material["doubleSided"].flag()});
    }
    model_.materials.emplace_back();  // For the primitives that have none.
    for (const JsonValue& skin : asset_["skins"].entries())
      for (const JsonValue& joint : skin["joints"].entries())
        isJoint_[joint.indexInto(nodes_)] = true;

    const std::vector<uint32_t> roots = findRoots();
    checkHierarchy(roots);
    skins_ = readSkins(asset_, changes_);
    for (const uint32_t root : roots) addNode(root, kNone, {});
    model_.linesAndPoints = primitives_.linesAndPoints();
    reportColliders(nodes_, model_);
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

  void addNode(uint32_t index, uint32_t parent, const Mat4d& parentFrame) {
    const JsonValue source = nodes_.at(index);
    const std::vector<uint32_t> children = nodesIn(source["children"]);
    const Mat4d frame = parentFrame * localTransform(source);
    Model::Node node{std::string(source["name"].text()), Model::Role::Other, parent, frame};
    node.pivot = frame.column(3);
    node.properties = source["extras"].properties();
    node.source.node = index;
    node.moves = changes_.nodes[index].moves;
    node.mayVanish = changes_.nodes[index].mayVanish;
    if (source["mesh"])
      placeMesh(source, node);
    else if (!isJoint_[index] && !source["camera"])
      node.role = children.empty() ? Model::Role::Empty : Model::Role::Group;
    readLight(source, node);
    text_.spend(node.name, node.properties);
    text_.spend("", node.light);

    const auto placed = uint32_t(model_.nodes.size());
    model_.nodes.push_back(std::move(node));
    for (const uint32_t child : children) addNode(child, placed, frame);
  }

  void readLight(const JsonValue& source, Model::Node& node) const {
    constexpr std::string_view kLights = "KHR_lights_punctual";
    const JsonValue index = source["extensions"][kLights]["light"];
    if (!index) return;
    const JsonValue light = index.entryOf(asset_["extensions"][kLights]["lights"]);
    node.light = describeLight(light);
    if (node.name.empty()) node.name = light["name"].text();
    if (node.role != Model::Role::Object) node.role = Model::Role::Other;
  }

  void placeMesh(const JsonValue& source, Model::Node& node) {
    node.role = Model::Role::Object;
    node.source.mesh = source["mesh"].indexInto(meshes_);
    node.instances = instanceTransforms(asset_, source);
    instanceCount_ += node.instances.size();
    if (instanceCount_ > kMaxNodes) throw tooManyNodes();

    const JsonValue mesh = meshes_.at(node.source.mesh);
    placedPrimitives_ += uint64_t{mesh["primitives"].size()} * node.placements();
    if (placedPrimitives_ > kMaxPlacedPrimitives)
      throw InputError("its instances multiply past the limit of {} primitives; join small objects",
                       kMaxPlacedPrimitives);
    if (node.name.empty()) node.name = mesh["name"].text();
    Deformation deformation;
    for (const JsonValue& weight : (source["weights"] ? source : mesh)["weights"].entries())
      deformation.weights.push_back(weight.number());
    // Each weight is parsed, which takes about as long as decoding this many numbers.
    constexpr uint64_t kNumbersInWeight = 32;
    asset_.countDecoded(kNumbersInWeight * deformation.weights.size());
    // A skin has no hold on a mesh that names no joints.
    if (source["skin"] && mesh["primitives"].at(0)["attributes"]["JOINTS_0"]) {
      deformation.skin = &skins_[source["skin"].indexInto(asset_["skins"])];
      return placeSkinnedMesh(deformation, node);
    }
    const auto [entry, isNew] =
        primitivesByShape_.try_emplace({node.source.mesh, deformation.weights});
    if (isNew) entry->second = readPrimitives(node.source.mesh, deformation);
    node.meshes = entry->second;
  }

  /// The joints alone place the mesh. Its node only says which side of a face is the front.
  void placeSkinnedMesh(const Deformation& deformation, Model::Node& node) {
    node.meshes = readPrimitives(node.source.mesh, deformation);
    if (node.transform.mirrors())
      for (const uint32_t index : node.meshes)
        for (auto& corners : model_.meshes[index].triangles) std::swap(corners[1], corners[2]);
    node.transform = {};
    if (deformation.skin->moves) node.moves = true;
  }

  /// Decodes a glTF mesh's primitives, and returns their indices among the model's meshes.
  std::vector<uint32_t> readPrimitives(uint32_t meshIndex, const Deformation& deformation) {
    const JsonValue mesh = meshes_.at(meshIndex);
    std::vector<uint32_t> primitives;
    for (const JsonValue& primitive : mesh["primitives"].entries()) {
      Model::Mesh& piece = model_.meshes.emplace_back(primitives_.read(primitive, deformation));
      const JsonValue material = primitive["material"];
      piece.material = material ? material.indexInto(asset_["materials"])
                                : uint32_t(model_.materials.size() - 1);
      piece.implied = impliedByVariants(primitive);
      piece.properties = propertiesOf(meshIndex, primitive);
      piece.primitive = uint32_t(primitives.size());
      primitives.push_back(uint32_t(model_.meshes.size() - 1));

      // Primitives may share an accessor, so the file's size is no bound on theirs.
      decoded_[std::string(mesh["name"].text())] += double(piece.triangles.size());
      triangleCount_ += piece.triangles.size();
      if (triangleCount_ > kMaxTriangles) throw tooManyTriangles(double(triangleCount_), decoded_);
    }
    return primitives;
  }

  /// The primitives that add none of their own share their mesh's properties.
  SharedProperties propertiesOf(uint32_t mesh, const JsonValue& primitive) {
    auto share = [&](Properties properties) {
      text_.spend("", properties);
      return properties.empty() ? nullptr
                                : std::make_shared<const Properties>(std::move(properties));
    };
    const auto [ofMesh, isNew] = propertiesByMesh_.try_emplace(mesh);
    if (isNew) ofMesh->second = share(meshes_.at(mesh)["extras"].properties());
    Properties own = primitive["extras"].properties();
    if (own.empty()) return ofMesh->second;
    if (ofMesh->second) own.insert(ofMesh->second->begin(), ofMesh->second->end());
    return share(std::move(own));
  }

  /// The level must be right whichever variant the game chooses.
  Attributes impliedByVariants(const JsonValue& primitive) const {
    Attributes implied;
    for (const JsonValue& mapping :
         primitive["extensions"]["KHR_materials_variants"]["mappings"].entries()) {
      const Model::Material& variant =
          model_.materials[mapping["material"].indexInto(asset_["materials"])];
      if (variant.isSeeThrough) implied.kind = SurfaceKind::SeeThrough;
      if (variant.isTwoSided) implied.twoSided = true;
    }
    return implied;
  }

  Asset& asset_;
  JsonValue nodes_, meshes_;
  PrimitiveReader primitives_;
  Model model_;
  std::vector<bool> isJoint_;
  Changes changes_;
  std::vector<Skin> skins_;
  /// A mesh is decoded only if it is placed, and once for each set of morph weights.
  std::map<std::pair<uint32_t, std::vector<double>>, std::vector<uint32_t>> primitivesByShape_;
  std::map<uint32_t, SharedProperties> propertiesByMesh_;
  TextBudget text_;
  TrianglesByName decoded_;
  uint64_t triangleCount_ = 0, instanceCount_ = 0, placedPrimitives_ = 0;
};

}  // namespace
}  // namespace gltf

Model readGltf(std::string_view bytes, gltf::FileReader readFile, bool keepTextureCoordinates) {
  gltf::Asset asset(bytes, std::move(readFile));
  return gltf::SceneReader(asset, keepTextureCoordinates).read();
}

}  // namespace warren
