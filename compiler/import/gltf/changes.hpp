// What a glTF changes in play, by its animations, its physics and its behaviour graphs.
#pragma once

#include "compiler/import/gltf/asset.hpp"

namespace warren::gltf {

struct Changes {
  struct Node {
    bool moves = false;  ///< Its place, its turn, its scale or its shape changes.
    bool mayVanish = false;
  };

  std::vector<Node> nodes;       ///< One for each of the glTF's nodes.
  std::vector<bool> turnsClear;  ///< For each material, whether its transmission changes.
};

/// Throws an InputError.
Changes findChanges(Asset& asset);

}  // namespace warren::gltf
