// Deciding what faces are for, where their format, their properties and the rules all have a say.
#pragma once

#include "compiler/import/model.hpp"
#include "warren/compiler/import.hpp"

namespace warren {

/// For each rule, whether its object pattern matches an object.
using RuleMatches = std::vector<bool>;

/// Adds the rules whose object pattern matches `name`, or one of the node's aliases.
void matchObject(std::span<const Rule> rules, std::string_view name, const Model::Node& node,
                 RuleMatches& matches);

/// The rules that apply to an object's faces of one material, in order.
std::vector<const Rule*> rulesFor(std::span<const Rule> rules, const RuleMatches& matches,
                                  std::string_view material);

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
