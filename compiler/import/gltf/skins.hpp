// Skins, whose joints place a mesh (section 3.7.3 of the 2.0 specification).
#pragma once

#include "compiler/import/gltf/changes.hpp"

namespace warren::gltf {

struct Skin {
  /// For each joint, the transform from the mesh's space to the scene's.
  std::vector<Mat4d> joints;
  bool moves = false;  ///< The file moves one of its joints, or an ancestor of one.
};

/// The glTF's `skins`, posed as their nodes stand. Its nodes must form no cycle. Throws an
/// InputError.
std::vector<Skin> readSkins(Asset& asset, const Changes& changes);

}  // namespace warren::gltf
