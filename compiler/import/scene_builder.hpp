// Placing models in one Scene.
#pragma once

#include <map>
#include <tuple>

#include "compiler/import/attributes.hpp"
#include "compiler/import/model.hpp"
#include "warren/compiler/import.hpp"

namespace warren {

class SceneBuilder {
 public:
  /// Fills `result`, whose scene it first empties. Both arguments must outlive it.
  SceneBuilder(const ImportSettings& settings, Import& result);

  /// Appends a model's triangles and markers in the order of its nodes. Throws an InputError.
  void add(const Model& model);

  /// Call it after the last model.
  void warnOfUnusedRules();

 private:
  /// What a node has from itself and its ancestors.
  struct Lineage {
    std::string_view name = "unnamed";  ///< The nearest that there is.
    Attributes attributes;
    std::vector<bool> matchesRule;  ///< For each rule, whether its object pattern matches.
    uint32_t object = kNone;        ///< The node's own entry in the scene, once it needs one.
  };

  void reserveFor(const Model& model);
  Lineage descend(Lineage lineage, const Model::Node& node);
  uint32_t addSurface(uint32_t object, const Lineage& lineage, const Model::Material& material);
  void addMesh(const Model::Mesh& mesh, const Mat4d& transform, uint32_t surface);
  void addMarker(const Model::Node& node, double unscaledAxisLength);

  const ImportSettings& settings_;
  Scene& scene_;
  std::vector<Warning>& warnings_;
  Mat4d toScene_;
  std::map<std::string, uint32_t> materialByName_;
  std::map<std::tuple<uint32_t, uint32_t, SurfaceKind, std::optional<uint32_t>, bool, bool>,
           uint32_t>
      surfaceByContents_;
  std::vector<bool> isRuleUsed_;
};

}  // namespace warren
