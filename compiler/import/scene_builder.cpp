#include "compiler/import/scene_builder.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/import/attributes.hpp"
#include "compiler/import/node_graph.hpp"

namespace warren {
namespace {

/// Reserves exactly for the first file, and then at least doubles, so that the time for many files
/// stays linear.
template <class T>
void reserveMore(std::vector<T>& list, size_t more) {
  if (list.size() + more > list.capacity()) list.reserve(list.size() + std::max(more, list.size()));
}

InputError notFinite(std::string_view object) {
  return InputError("the object \"{}\" has a coordinate that is not finite; mend or delete it",
                    object);
}

TrianglesByName trianglesByNode(const Model& model) {
  TrianglesByName counts;
  for (const Model::Node& node : model.nodes)
    for (const uint32_t mesh : node.meshes)
      counts[node.name] += double(model.meshes[mesh].triangles.size() * node.placements());
  return counts;
}

}  // namespace

SceneBuilder::SceneBuilder(const ImportSettings& settings, Import& result)
    : settings_(settings), scene_(result.scene), surfaces_(settings.rules, result) {
  scene_.surfaces.clear();
  scene_.objects.clear();
  scene_.materials.clear();
}

void SceneBuilder::add(const Model& model) {
  reserveFor(model);
  const double s = settings_.scale;
  toScene_ = settings_.up == UpAxis::Z && !model.isUpright
                 ? Mat4d::fromAxes({s, 0, 0}, {0, 0, -s}, {0, s, 0})
                 : Mat4d::scaling({s, s, s});
  surfaces_.startModel(model, file_);

  const std::vector<bool> isMarker = findMarkers(model);
  const PlacedNode top{};
  std::vector<PlacedNode> nodes;
  nodes.reserve(model.nodes.size());
  for (const Model::Node& node : model.nodes) {
    const PlacedNode& parent = node.parent == kNone ? top : nodes[node.parent];
    PlacedNode& placed = nodes.emplace_back(
        PlacedNode{surfaces_.descend(parent.lineage, node), parent.depth + 1, &node});
    if (placed.depth > kMaxNodeDepth + (model.hasMadeUpRoot ? 1 : 0)) throw nestedTooDeeply();
    if (!placed.lineage.dropsMarkers) {
      if (!node.light.empty())
        addLight(node, model.unscaledAxisLength);
      else if (isMarker[nodes.size() - 1])
        scene_.markers.push_back(markerFor(node, model.unscaledAxisLength));
    }

    if (node.instances.empty())
      addMeshes(model, node, kNone, placed.lineage,
                node.role == Model::Role::Piece ? nodes[node.parent] : placed);
    if (!node.instances.empty() && !node.properties.empty())
      placed.ofInstances = std::make_shared<const Properties>(node.properties);
    for (uint32_t instance = 0; instance < node.instances.size(); ++instance) {
      placed.object = kNone;
      addMeshes(model, node, instance, placed.lineage, placed);
    }
  }
  ++file_;
}

void SceneBuilder::finish() {
  // Lights come last, so that a search by name finds an empty before a light of the same name.
  std::ranges::move(lights_, back_inserter(scene_.markers));
  surfaces_.finish();
}

void SceneBuilder::reserveFor(const Model& model) {
  uint64_t triangles = 0, vertices = 0;
  for (const Model::Node& node : model.nodes) {
    for (const uint32_t mesh : node.meshes) {
      triangles += model.meshes[mesh].triangles.size() * node.placements();
      vertices += model.meshes[mesh].vertices.size() * node.placements();
    }
  }
  if (const uint64_t total = scene_.triangles.size() + triangles; total > kMaxTriangles)
    throw tooManyTriangles(double(total), trianglesByNode(model));
  reserveMore(scene_.vertices, vertices);
  reserveMore(scene_.triangles, triangles);
  if (settings_.keepTextureCoordinates) reserveMore(scene_.textureCoordinates, triangles);
}

void SceneBuilder::addMeshes(const Model& model, const Model::Node& node, uint32_t instance,
                             const Lineage& lineage, PlacedNode& owner) {
  Mat4d transform = toScene_ * node.transform;
  if (instance != kNone) transform = transform * node.instances[instance];
  bool isFirstMesh = true;
  std::set<const Properties*> shared;
  for (const uint32_t index : node.meshes) {
    const Model::Mesh& mesh = model.meshes[index];
    if (mesh.triangles.empty()) continue;
    if (owner.object == kNone) {
      owner.object = uint32_t(scene_.objects.size());
      scene_.objects.push_back(objectFor(owner, node, instance));
      text_.spend(owner.lineage.name, scene_.objects.back().properties);
    }
    SceneObject& object = scene_.objects[owner.object];
    // What the owner has already said stands.
    if (&node != owner.node && std::exchange(isFirstMesh, false))
      object.properties.insert(node.properties.begin(), node.properties.end());
    if (mesh.properties && shared.insert(mesh.properties.get()).second) {
      object.sharedProperties.push_back(mesh.properties);
      // The level lists the mesh's properties anew for each node that adds its own to them.
      if (!node.properties.empty() && (instance == kNone || instance == 0))
        text_.spendEntries(mesh.properties->size());
    }
    addTriangles(mesh, transform, surfaces_.surfaceOf(index, lineage, owner.object));
  }
}

SceneObject SceneBuilder::objectFor(const PlacedNode& owner, const Model::Node& node,
                                    uint32_t instance) const {
  SceneObject object{std::string(owner.lineage.name),
                     {file_, node.source.node, instance, node.source.mesh}};
  if (owner.ofInstances)
    object.sharedProperties = {owner.ofInstances};
  else
    object.properties = owner.node->properties;
  std::optional<Vec3d> pivot = owner.node->pivot;
  if (instance != kNone) pivot = (node.transform * node.instances[instance]).column(3);
  if (owner.lineage.hinge) pivot = owner.lineage.hinge;
  if (pivot) object.pivot = toScene_.direction(*pivot);
  if (pivot && !isFinite(*object.pivot)) throw notFinite(object.name);
  return object;
}

void SceneBuilder::addTriangles(const Model::Mesh& mesh, const Mat4d& transform, uint32_t surface) {
  const auto first = uint32_t(scene_.vertices.size());
  for (const Vec3d vertex : mesh.vertices) {
    const Vec3d position = transform.direction(vertex) + transform.column(3);
    if (!isFinite(position)) throw notFinite(scene_.objects[scene_.surfaces[surface].object].name);
    scene_.vertices.push_back(position);
  }

  const bool isReversed = transform.mirrors() != settings_.flipWinding;
  auto uv = [&](uint32_t vertex) {
    return mesh.textureCoordinates.empty() ? std::array<float, 2>{}
                                           : mesh.textureCoordinates[vertex];
  };
  for (auto [a, b, c] : mesh.triangles) {
    if (isReversed) std::swap(b, c);
    scene_.triangles.push_back({{first + a, first + b, first + c}, surface});
    if (settings_.keepTextureCoordinates)
      scene_.textureCoordinates.push_back(
          {uv(a)[0], uv(a)[1], uv(b)[0], uv(b)[1], uv(c)[0], uv(c)[1]});
  }
}

SceneMarker SceneBuilder::markerFor(const Model::Node& node, double unscaledAxisLength) {
  // Units move a marker, but only the artist scales it.
  const double undo = 1 / (unscaledAxisLength * settings_.scale);
  const Mat4d transform = toScene_ * node.transform * Mat4d::scaling({undo, undo, undo});
  if (!std::ranges::all_of(transform.elements, [](double x) { return std::isfinite(x); }))
    throw notFinite(node.name);
  text_.spend(node.name, node.properties);
  return {node.name, transform, node.properties, isSeed(node)};
}

void SceneBuilder::addLight(const Model::Node& node, double unscaledAxisLength) {
  SceneMarker& marker = lights_.emplace_back(markerFor(node, unscaledAxisLength));
  if (marker.name.empty()) marker.name = "light";
  marker.properties.insert(node.light.begin(), node.light.end());
}

}  // namespace warren
