// Primitives: the pieces of a glTF's meshes (section 3.7.2 of the 2.0 specification).
#pragma once

#include "compiler/import/gltf/skins.hpp"

namespace warren::gltf {

/// What shapes a mesh where one node places it.
struct Deformation {
  std::vector<double> weights;  ///< One for each morph target, or none.
  const Skin* skin = nullptr;   ///< With one, the vertices come out in the scene's space.
};

/// Decodes only the vertices that a primitive uses, so that many may share one large buffer.
class PrimitiveReader {
 public:
  PrimitiveReader(Asset& asset, bool keepTextureCoordinates)
      : asset_(asset), keepTextureCoordinates_(keepTextureCoordinates) {}

  /// A primitive's triangles, in the file's order. Lines and points are only counted. Throws an
  /// InputError, after which the reader must not be used.
  Model::Mesh read(const JsonValue& primitive, const Deformation& deformation);

  uint64_t linesAndPoints() const { return linesAndPoints_; }

 private:
  /// Numbers the triangles' vertices anew, in the order of first use. Returns their old numbers.
  std::vector<uint32_t> renumber(Model::Mesh& mesh, size_t vertexCount);

  Asset& asset_;
  bool keepTextureCoordinates_;
  uint64_t linesAndPoints_ = 0;
  std::vector<uint32_t> newNumbers_;  ///< Between calls of renumber(), all of these are kNone.
};

}  // namespace warren::gltf
