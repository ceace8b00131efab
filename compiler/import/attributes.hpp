// What an artist's custom properties ask of the compiler.
#pragma once

#include "compiler/import/model.hpp"

namespace warren {

/// The object, mesh or material that has some properties, as a message names it.
struct PropertyOwner {
  std::string_view noun;  ///< Such as "object" or "material".
  std::string_view name;
};

/// The attributes that properties set. Throws an InputError for a value that means nothing, and
/// adds to `unknown` each property that starts with warren_ and is not known.
Attributes attributesOf(const Properties& properties, const PropertyOwner& owner,
                        std::vector<Diagnostic>& unknown);

/// For each node, whether the game should be able to look it up. Those are the named empties, and
/// the named groups that are spawn points or have properties for the game.
std::vector<bool> findMarkers(const Model& model);

/// Whether a marker stands in playable space, by its warren_seed, by its format or else, if it is
/// no light, by its name.
bool isSeed(const Model::Node& marker);

}  // namespace warren
