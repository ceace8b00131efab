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
  Attributes byName{};  ///< What its name sets for the node alone, by an engine's convention.
  RuleMatches matchesRule{};
  bool isMovable = false;  ///< The file moves or hides one of them.
  std::optional<Vec3d>
      hinge{};  ///< The pivot of the nearest of them that moves, or is made a part.
  bool dropsMarkers = false;
};

/// Fills a scene's surfaces and materials, and says which objects are parts. It throws an
/// InputError for a property's bad value.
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

  /// Marks the objects that are parts, and warns of unused rules. Call it after the last model.
  void finish();

 private:
  /// One of the model's materials, once it is used.
  struct UsedMaterial {
    uint32_t inScene;
    Attributes attributes;
  };

  void followName(Lineage& lineage, const Model::Node& node) const;
  const UsedMaterial& materialAt(uint32_t index);

  std::span<const Rule> rules_;
  RuleSet ruleSet_{rules_};
  Import& result_;
  std::vector<bool> isRuleUsed_;
  /// A material is known by its name, and a glTF's by its file and index too.
  std::map<std::tuple<std::string, uint32_t, uint32_t>, uint32_t> materialByIdentity_;
  std::map<std::tuple<uint32_t, uint32_t, SurfaceKind, std::optional<uint32_t>, bool, bool,
                      uint32_t, bool>,
           uint32_t>
      surfaceByContents_;
  /// For each object with faces that have a say in it, whether all of those let it be a part.
  std::map<uint32_t, bool> isPartByObject_;

  const Model* model_ = nullptr;
  uint32_t file_ = 0;
  std::vector<std::optional<UsedMaterial>> materials_;
  std::map<const Properties*, Attributes> meshAttributes_;
};

}  // namespace warren
