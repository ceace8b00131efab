#include "compiler/import/scene_builder.hpp"

#include <algorithm>

#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"
#include "compiler/support/triangle_limit.hpp"

namespace warren {
namespace {

/// Exact for the first file, and geometric after it so that many files stay linear.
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
      counts[node.name] += double(model.meshes[mesh].triangles.size());
  return counts;
}

}  // namespace

SceneBuilder::SceneBuilder(const ImportSettings& settings, Import& result)
    : settings_(settings),
      scene_(result.scene),
      warnings_(result.warnings),
      isRuleUsed_(settings.rules.size()) {
  const double s = settings.scale;
  toScene_ = settings.up == UpAxis::Z ? Mat4d::fromAxes({s, 0, 0}, {0, 0, -s}, {0, s, 0})
                                      : Mat4d::scaling({s, s, s});
  scene_.surfaces.clear();
  scene_.objects.clear();
  scene_.materials.clear();
}

void SceneBuilder::add(const Model& model) {
  reserveFor(model);
  const Lineage top{.attributes = {}, .matchesRule = std::vector<bool>(settings_.rules.size())};
  std::vector<Lineage> lineages;
  lineages.reserve(model.nodes.size());
  for (const Model::Node& node : model.nodes) {
    lineages.push_back(descend(node.parent == kNone ? top : lineages[node.parent], node));
    if (isMarker(node)) addMarker(node, model.unscaledAxisLength);

    Lineage& owner = node.role == Model::Role::Part ? lineages[node.parent] : lineages.back();
    for (const uint32_t index : node.meshes) {
      const Model::Mesh& mesh = model.meshes[index];
      if (mesh.triangles.empty()) continue;
      if (owner.object == kNone) {
        owner.object = uint32_t(scene_.objects.size());
        scene_.objects.emplace_back(owner.name);
      }
      addMesh(mesh, toScene_ * node.transform,
              addSurface(owner.object, lineages.back(), model.materials[mesh.material]));
    }
  }
}

void SceneBuilder::warnOfUnusedRules() {
  for (size_t i = 0; i < isRuleUsed_.size(); ++i) {
    if (isRuleUsed_[i]) continue;
    const Rule& rule = settings_.rules[i];
    warnings_.push_back(
        {"rule-matched-nothing",
         fmt::format("rules[{}] (object \"{}\", material \"{}\") matched no triangle", i,
                     validUtf8(rule.object), validUtf8(rule.material))});
  }
}

void SceneBuilder::reserveFor(const Model& model) {
  uint64_t triangles = 0, vertices = 0;
  for (const Model::Node& node : model.nodes) {
    for (const uint32_t mesh : node.meshes) {
      triangles += model.meshes[mesh].triangles.size();
      vertices += model.meshes[mesh].vertices.size();
    }
  }
  if (const uint64_t total = scene_.triangles.size() + triangles; total > kMaxTriangles)
    throw tooManyTriangles(double(total), trianglesByNode(model));
  reserveMore(scene_.vertices, vertices);
  reserveMore(scene_.triangles, triangles);
  if (settings_.keepTextureCoordinates) reserveMore(scene_.textureCoordinates, triangles);
}

SceneBuilder::Lineage SceneBuilder::descend(Lineage lineage, const Model::Node& node) {
  lineage.object = kNone;
  if (!node.name.empty()) lineage.name = node.name;
  lineage.attributes.overrideWith(attributesOf(node, warnings_));
  // "unnamed" can be matched where it shows, but not as the ancestor of everything.
  if (node.name.empty() && node.meshes.empty()) return lineage;
  for (size_t i = 0; i < settings_.rules.size(); ++i)
    if (matchesPattern(settings_.rules[i].object, lineage.name)) lineage.matchesRule[i] = true;
  return lineage;
}

uint32_t SceneBuilder::addSurface(uint32_t object, const Lineage& lineage,
                                  const Model::Material& material) {
  const std::string name = material.name.empty() ? "default" : material.name;
  const auto [known, isNewMaterial] =
      materialByName_.try_emplace(name, uint32_t(scene_.materials.size()));
  if (isNewMaterial) scene_.materials.push_back(name);

  Attributes attributes = lineage.attributes;
  for (size_t i = 0; i < settings_.rules.size(); ++i) {
    const Rule& rule = settings_.rules[i];
    if (!lineage.matchesRule[i] || !matchesPattern(rule.material, name)) continue;
    attributes.overrideWith({rule.kind, rule.layers, rule.twoSided, rule.isStructure});
    isRuleUsed_[i] = true;
  }
  const SurfaceKind byMaterial =
      material.isSeeThrough ? SurfaceKind::SeeThrough : SurfaceKind::Solid;
  const SceneSurface surface{object,
                             known->second,
                             attributes.kind.value_or(byMaterial),
                             attributes.layers,
                             attributes.twoSided.value_or(false),
                             attributes.isStructure.value_or(false)};
  const auto [entry, isNew] =
      surfaceByContents_.try_emplace({object, surface.material, surface.kind, surface.layers,
                                      surface.twoSided, surface.isStructure},
                                     uint32_t(scene_.surfaces.size()));
  if (isNew) scene_.surfaces.push_back(surface);
  return entry->second;
}

void SceneBuilder::addMesh(const Model::Mesh& mesh, const Mat4d& transform, uint32_t surface) {
  const auto first = uint32_t(scene_.vertices.size());
  for (const Vec3d vertex : mesh.vertices) {
    const Vec3d position = transform.direction(vertex) + transform.column(3);
    if (!isFinite(position)) throw notFinite(scene_.objects[scene_.surfaces[surface].object]);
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

void SceneBuilder::addMarker(const Model::Node& node, double unscaledAxisLength) {
  // Units move a marker, but only the artist scales it.
  const double undo = 1 / (unscaledAxisLength * settings_.scale);
  const Mat4d transform = toScene_ * node.transform * Mat4d::scaling({undo, undo, undo});
  if (!std::ranges::all_of(transform.elements, [](double x) { return std::isfinite(x); }))
    throw notFinite(node.name);
  scene_.markers.push_back({node.name, transform, node.properties, isSeed(node)});
}

}  // namespace warren
