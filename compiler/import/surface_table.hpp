// Deciding what each placed mesh is for, from its material, its properties and the rules.
#pragma once

#include <map>
#include <tuple>

#include "compiler/import/model.hpp"
#include "warren/compiler/import.hpp"

namespace warren {

/// What a node has from itself and its ancestors.
struct Lineage {
  std::string_view name = "unnamed";  ///< The nearest that there is.
  Attributes inherited{};             ///< From the properties of them all.
  Attributes own{};                   ///< From the node's alone.
  std::vector<bool> matchesRule{};    ///< For each rule, whether its object pattern matches.
};

/// Fills a scene's surfaces and materials. It throws an InputError for a property's bad value.
class SurfaceTable {
 public:
  /// Both arguments must outlive it.
  SurfaceTable(std::span<const Rule> rules, Import& result);

  /// The calls that follow are about this model, which is input number `file`.
  void startModel(const Model& model, uint32_t file);

  /// A node's lineage from its parent's, which for a top node is `{}`.
  Lineage descend(Lineage lineage, const Model::Node& node);

  /// The surface of one of the model's meshes, where a node of that lineage places it.
  uint32_t surfaceOf(uint32_t mesh, const Lineage& lineage, uint32_t object);

  /// Call it after the last model.
  void warnOfUnusedRules();

 private:
  /// One of the model's materials, once it is used.
  struct Material {
    uint32_t inScene;
    Attributes attributes;
  };

  const Material& materialAt(uint32_t index);

  std::span<const Rule> rules_;
  Import& result_;
  std::vector<bool> isRuleUsed_;
  /// By name, and for a glTF's by file and index too.
  std::map<std::tuple<std::string, uint32_t, uint32_t>, uint32_t> materialByIdentity_;
  std::map<
      std::tuple<uint32_t, uint32_t, SurfaceKind, std::optional<uint32_t>, bool, bool, uint32_t>,
      uint32_t>
      surfaceByContents_;

  const Model* model_ = nullptr;
  uint32_t file_ = 0;
  std::vector<std::optional<Material>> materials_;
  std::vector<std::optional<Attributes>> meshAttributes_;
};

}  // namespace warren
