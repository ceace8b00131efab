// What an artist's custom properties ask of the compiler.
#pragma once

#include "compiler/import/model.hpp"
#include "warren/compiler/import.hpp"

namespace warren {

/// What has properties, for messages.
struct Owner {
  std::string_view noun;  ///< Such as "object" or "material".
  std::string_view name;
};

/// What properties set. Throws an InputError for a value that means nothing, and adds to `unknown`
/// each property that starts with warren_ and is not known.
Attributes attributesOf(const Properties& properties, const Owner& owner,
                        std::vector<Diagnostic>& unknown);

inline bool namesMaterial(const Rule* rule) { return rule != nullptr && rule->material != "*"; }

/// What a face becomes when its whole object is given a kind. One that its format never draws, such
/// as a map's skip, stays undrawn.
SurfaceKind kindFromObject(SurfaceKind given, const Attributes& implied);

/// Whether a rule's pattern matches `name`, or else one of the node's aliases.
bool answersTo(std::string_view pattern, std::string_view name, const Model::Node& node);

/// Whether the game should be able to look the node up: a named empty, or a named group with
/// properties that are not just meant for the surfaces under it.
bool isMarker(const Model::Node& node);

/// Whether a marker stands in playable space, by its warren_seed or else by its name.
bool isSeed(const Model::Node& marker);

}  // namespace warren
