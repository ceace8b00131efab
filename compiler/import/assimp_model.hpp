// From Assimp's scene, of which nothing is trusted, to a Model.
#pragma once

#include <assimp/scene.h>

#include "compiler/import/model.hpp"
#include "compiler/import/source.hpp"

namespace warren {

/// Throws an InputError for an index out of range.
Model toModel(const aiScene& scene, const Source& source, bool keepTextureCoordinates);

/// What the artist set on a node, without what the format or Assimp added.
Properties customProperties(const aiNode& node, MeshFormat format);

}  // namespace warren
