// Deciding what each placed mesh is for, from its material, its properties and the rules.
#pragma once

#include <map>
#include <tuple>

#include "compiler/import/rules.hpp"

namespace warren {

/// What a node has from itself and its ancestors.
struct Lineage {
  std::string_view name = "unnamed";  ///< The name of the nearest of them that has one.
  Attributes inherited{};             ///< What the properties of them all set.
  Attributes own{};                   ///< What the node's own properties set.
  RuleMatches matchesRule{};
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
  struct UsedMaterial {
    uint32_t inScene;
    Attributes attributes;
  };

  const UsedMaterial& materialAt(uint32_t index);

  std::span<const Rule> rules_;
  Import& result_;
  std::vector<bool> isRuleUsed_;
  /// A material is known by its name, and a glTF's by its file and index too.
  std::map<std::tuple<std::string, uint32_t, uint32_t>, uint32_t> materialByIdentity_;
  std::map<
      std::tuple<uint32_t, uint32_t, SurfaceKind, std::optional<uint32_t>, bool, bool, uint32_t>,
      uint32_t>
      surfaceByContents_;

  const Model* model_ = nullptr;
  uint32_t file_ = 0;
  std::vector<std::optional<UsedMaterial>> materials_;
  std::vector<std::optional<Attributes>> meshAttributes_;
};

}  // namespace warren
