// What an artist's custom properties ask of the compiler.
#pragma once

#include <optional>

#include "compiler/import/model.hpp"
#include "warren/compiler/report.hpp"

namespace warren {

/// What is unset is left to an ancestor, the material or the default.
struct Attributes {
  std::optional<SurfaceKind> kind{};
  std::optional<uint32_t> layers{};
  std::optional<bool> twoSided{};
  std::optional<bool> isStructure{};

  /// Takes whatever `other` sets.
  void overrideWith(const Attributes& other) {
    if (other.kind) kind = other.kind;
    if (other.layers) layers = other.layers;
    if (other.twoSided) twoSided = other.twoSided;
    if (other.isStructure) isStructure = other.isStructure;
  }
};

/// What a node's own properties set. Throws an InputError for a value that means nothing, and warns
/// of a property that starts with warren_ and is not known.
Attributes attributesOf(const Model::Node& node, std::vector<Warning>& warnings);

/// Whether the game should be able to look the node up: a named empty, or a named group with
/// properties that are not just meant for the surfaces under it.
bool isMarker(const Model::Node& node);

/// Whether a marker stands in playable space, by its warren_seed or else by its name.
bool isSeed(const Model::Node& marker);

}  // namespace warren
