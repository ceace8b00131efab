// KHR_draco_mesh_compression, which compresses whole primitives.
#pragma once

#include "compiler/import/gltf/accessor.hpp"

namespace warren::gltf {

/// Its functions throw an InputError.
class DracoMesh {
 public:
  /// `compression` is a primitive's extension object.
  DracoMesh(Asset& asset, const JsonValue& compression);
  ~DracoMesh();

  /// There are three indices for each triangle.
  Components indices() const;

  /// The attribute that `id` refers to, as it is stored and not yet normalised.
  Components attribute(const JsonValue& id, size_t width) const;

 private:
  struct Decoded;  ///< The decoder that this build has says what this is.
  std::unique_ptr<Decoded> decoded_;
};

}  // namespace warren::gltf
