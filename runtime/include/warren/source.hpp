// Where objects and materials came from, so that a game which loads the same files can match them
// without names. What a file's format does not have is kNone.
#pragma once

#include "warren/surface.hpp"

namespace warren {

struct ObjectSource {
  uint32_t file = kNone;      ///< Its place among the compiler's inputs, from 0.
  uint32_t node = kNone;      ///< An index into a glTF's `nodes`.
  uint32_t instance = kNone;  ///< Its place among that node's EXT_mesh_gpu_instancing instances.
  uint32_t mesh = kNone;      ///< An index into a glTF's `meshes`.

  friend bool operator==(const ObjectSource&, const ObjectSource&) = default;
};

struct MaterialSource {
  uint32_t file = kNone;      ///< The first of the compiler's inputs that has it.
  uint32_t material = kNone;  ///< An index into a glTF's `materials`.

  friend bool operator==(const MaterialSource&, const MaterialSource&) = default;
};

}  // namespace warren
