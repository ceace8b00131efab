// The names by which Godot's, Unreal's and Unity's users say what a mesh is for.
#pragma once

#include <optional>
#include <string_view>

#include "warren/surface.hpp"

namespace warren {

struct NameMeaning {
  SurfaceKind kind;
  bool coversChildren = false;  ///< It also holds for all that is under the node.
  bool dropsMarkers = false;
  std::optional<uint32_t> layers{};
};

/// What a node's name says of it, if it follows one of the conventions.
std::optional<NameMeaning> meaningOfName(std::string_view name);

}  // namespace warren
