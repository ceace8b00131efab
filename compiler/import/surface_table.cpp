#include "compiler/import/surface_table.hpp"

#include <fmt/format.h>

#include "common/surface_kinds.hpp"
#include "compiler/import/attributes.hpp"
#include "compiler/import/engine_names.hpp"
#include "compiler/support/text.hpp"

namespace warren {

SurfaceTable::SurfaceTable(std::span<const Rule> rules, Import& result)
    : rules_(rules), result_(result), isRuleUsed_(rules.size()) {}

void SurfaceTable::startModel(const Model& model, uint32_t file) {
  model_ = &model;
  file_ = file;
  materials_.assign(model.materials.size(), {});
  meshAttributes_.clear();
}

Lineage SurfaceTable::descend(Lineage lineage, const Model::Node& node) {
  if (!node.name.empty()) lineage.name = node.name;
  if (node.moves || node.mayVanish) lineage.isMovable = true;
  if (node.moves) lineage.hinge = node.pivot;
  followName(lineage, node);
  lineage.own =
      forWholeObject(attributesOf(node.properties, {"object", node.name}, result_.diagnostics));
  lineage.inherited.overrideWith(lineage.own);
  // A handle turns with its door. An empty only gathers doors, and each keeps its own pivot.
  if (!lineage.isMovable && (lineage.own.kind == SurfaceKind::Door || lineage.own.isPart == true))
    lineage.hinge = !node.meshes.empty() && node.instances.empty() ? node.pivot : std::nullopt;
  // "unnamed" can be matched where it shows, but not as the ancestor of everything.
  if (node.name.empty() && node.meshes.empty()) return lineage;
  ruleSet_.matchObject(lineage.name, node, lineage.matchesRule);
  return lineage;
}

void SurfaceTable::followName(Lineage& lineage, const Model::Node& node) const {
  if (node.role != Model::Role::Piece) lineage.byName = {};
  const auto meaning = model_->hasArtistsNames ? meaningOfName(node.name) : std::nullopt;
  // No name brings back what an ancestor leaves out.
  if (!meaning || lineage.inherited.kind == SurfaceKind::Ignored) return;
  (meaning->coversChildren ? lineage.inherited : lineage.byName)
      .overrideWith({meaning->kind, meaning->layers});
  if (meaning->dropsMarkers) lineage.dropsMarkers = true;
}

uint32_t SurfaceTable::surfaceOf(uint32_t mesh, const Lineage& lineage, uint32_t object) {
  Scene& scene = result_.scene;
  const Model::Mesh& source = model_->meshes[mesh];
  const UsedMaterial& material = materialAt(source.material);
  const auto [ofMesh, isFirstUse] = meshAttributes_.try_emplace(source.properties.get());
  if (isFirstUse && source.properties)
    ofMesh->second = forWholeObject(
        attributesOf(*source.properties, {"mesh of", lineage.name}, result_.diagnostics));

  Attributes given;
  if (lineage.isMovable) given.isPart = true;
  for (const Attributes& stronger :
       {material.attributes, lineage.inherited, lineage.byName, ofMesh->second, lineage.own})
    given.overrideWith(stronger);
  const std::vector<const Rule*> applying =
      ruleSet_.rulesFor(lineage.matchesRule, scene.materials[material.inScene].name);
  for (const Rule* rule : applying) isRuleUsed_[size_t(rule - rules_.data())] = true;
  const Resolution resolution = resolveAttributes(source.implied, given, applying);
  Attributes attributes = resolution.attributes;
  if (source.isVolume) attributes.kind = SurfaceKind::Volume;

  const SceneSurface surface{object,
                             material.inScene,
                             attributes.kind.value_or(SurfaceKind::Solid),
                             attributes.layers,
                             attributes.twoSided.value_or(false),
                             attributes.isStructure.value_or(false),
                             source.primitive,
                             resolution.isClearDoor};
  if (attributes.isPart && isGeometry(surface.kind))
    isPartByObject_.try_emplace(object, true).first->second &= *attributes.isPart;
  const auto [entry, isNew] = surfaceByContents_.try_emplace(
      {object, surface.material, surface.kind, surface.layers, surface.twoSided,
       surface.isStructure, surface.primitive, surface.isClear},
      uint32_t(scene.surfaces.size()));
  if (isNew) scene.surfaces.push_back(surface);
  return entry->second;
}

void SurfaceTable::finish() {
  for (const auto& [object, isPart] : isPartByObject_)
    result_.scene.objects[object].isPart = isPart;
  for (size_t i = 0; i < rules_.size(); ++i)
    if (!isRuleUsed_[i])
      result_.diagnostics.push_back(
          {DiagnosticCode::RuleMatchedNothing,
           fmt::format("rules[{}] (object \"{}\", material \"{}\") matched no triangle", i,
                       validUtf8(rules_[i].object), validUtf8(rules_[i].material))});
}

const SurfaceTable::UsedMaterial& SurfaceTable::materialAt(uint32_t index) {
  if (materials_[index]) return *materials_[index];
  Scene& scene = result_.scene;
  const Model::Material& source = model_->materials[index];
  const std::string name = source.name.empty() ? "default" : source.name;
  const auto [entry, isNew] =
      materialByIdentity_.try_emplace({name, source.index == kNone ? kNone : file_, source.index},
                                      uint32_t(scene.materials.size()));
  if (isNew) scene.materials.push_back({name, {file_, source.index}, source.properties});
  Attributes attributes;
  if (source.isSeeThrough) attributes.kind = SurfaceKind::SeeThrough;
  if (source.isTwoSided) attributes.twoSided = true;
  attributes.overrideWith(attributesOf(source.properties, {"material", name}, result_.diagnostics));
  return materials_[index].emplace(UsedMaterial{entry->second, attributes});
}

}  // namespace warren
