// Deciding what faces are for, where their format, their properties and the rules all have a say.
#pragma once

#include "compiler/import/model.hpp"
#include "compiler/import/pattern_index.hpp"
#include "warren/compiler/import.hpp"

namespace warren {

/// The groups of a RuleSet whose object pattern matches an object, in rising order.
using RuleMatches = std::vector<uint32_t>;

/// The rules, indexed so that a search takes time only for those that nearly match.
class RuleSet {
 public:
  /// The rules must outlive it.
  explicit RuleSet(std::span<const Rule> rules);

  /// Adds the object patterns that match `name`, or one of the node's aliases.
  void matchObject(std::string_view name, const Model::Node& node, RuleMatches& matches) const;

  /// The rules that apply to an object's faces of one material, in order.
  std::vector<const Rule*> rulesFor(const RuleMatches& matches, std::string_view material) const;

 private:
  /// The rules that have the same object pattern.
  struct Group {
    std::vector<const Rule*> rules;
    PatternIndex materials;
  };

  std::vector<Group> groups_;
  PatternIndex objects_;  ///< Each group has a pattern here.
};

/// Attributes that are given to a whole object also say whether it is a part: the kind Part makes
/// it one, and the kind Solid or being structure fixes it in place.
Attributes forWholeObject(Attributes attributes);

struct Resolution {
  Attributes attributes;
  std::optional<SurfaceKind> kindAskedFor;  ///< What a property or a rule said, if any did.
  bool isKindByMaterial = false;            ///< The rule that said it names a material.
  bool isClearDoor = false;                 ///< The faces are a door's, and stop no sight.
};

/// `implied` is what the format says of the faces, and `given` what their material and properties
/// say. Those outrank the format, and the rules outrank them all.
Resolution resolveAttributes(const Attributes& implied, Attributes given,
                             std::span<const Rule* const> rules);

}  // namespace warren
